foreach name : ['attributes', 'content', 'genai', 'intake', 'sessions', 'turns']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    'rig.c',
    dependencies: [plugin_dep, support_dep],
  )
  test(name, program, suite: 'signals', timeout: 120)
endforeach

reference = executable(
  'test-reference',
  'test-reference.c',
  'rig.c',
  dependencies: [plugin_dep, support_dep, sources_dep],
)
test('reference', reference, args: shared_dir, suite: 'shared', timeout: 120)

test(
  'schema',
  find_program('schema.py'),
  args: [cli, shared_dir],
  depends: plugin,
  suite: 'signals',
  timeout: 300,
)
