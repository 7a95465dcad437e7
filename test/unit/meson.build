# Each is test-NAME.c, and needs these libraries.
unit_tests = {
  'json-writer': sinks_dep,
  'scrub': sinks_dep,
  'timeline': sinks_dep,
}

foreach name, dependencies : unit_tests
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [support_dep, dependencies],
  )
  test(name, program, suite: 'unit', timeout: 120)
endforeach
