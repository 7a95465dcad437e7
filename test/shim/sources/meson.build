stores_dep = declare_dependency(
  link_with: static_library('stores', 'stores.c', dependencies: sources_dep),
  dependencies: sources_dep,
)
sources_rig_deps = [support_dep, stores_dep]
sources_rig_dep = declare_dependency(
  link_with: static_library('sources-rig', 'rig.c', dependencies: sources_rig_deps),
  dependencies: sources_rig_deps,
)
executable('print-items', 'print-items.c', dependencies: sources_rig_dep)

sources_tests = [
  'claude-code',
  'claude-code-lineage',
  'claude-code-stream',
  'copilot',
  'codex',
  'codex-lineage',
  'codex-scripts',
  'crush',
  'describe',
  'gemini',
  'item-stream',
  'json',
  'lines',
  'opencode',
  'typed',
  'walk',
  'pi',
]
foreach name : sources_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: sources_rig_dep)
  test(name, program, suite: 'sources', timeout: 120)
endforeach

test(
  'real-sessions',
  executable('test-real-sessions', 'test-real-sessions.c', dependencies: sources_rig_dep),
  args: shared_dir,
  suite: 'shared',
  timeout: 120,
)

# These can skip time.
foreach name, clocks : {'database': 'clock_now', 'follow': 'clock_now,--wrap=clock_wall'}
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: sources_rig_dep,
    link_args: '-Wl,--wrap=' + clocks,
  )
  test(name, program, suite: 'sources', timeout: 120)
endforeach
