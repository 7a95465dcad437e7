# Each is test-NAME.c, and needs these libraries.
unit_tests = {
  'cli': cli_dep,
  'gzip': sinks_dep,
  'json-writer': sinks_dep,
  'queue': sinks_dep,
  'retry': sinks_dep,
  'scrub': sinks_dep,
  'throttle': sinks_dep,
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

config_rig_deps = [support_dep, config_dep]
config_rig_lib = static_library('config-rig', 'config-rig.c', dependencies: config_rig_deps)
foreach topic : ['consent', 'env', 'memory', 'shared', 'telemetry']
  name = 'config-' + topic
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: config_rig_lib,
    link_args: topic == 'memory' ? '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc' : [],
    dependencies: config_rig_deps,
  )
  if topic == 'shared'
    test(name, program, args: shared_dir, suite: 'shared', timeout: 120)
  else
    test(name, program, suite: 'unit', timeout: 120)
  endif
endforeach

reader_rig_deps = [support_dep, follow_dep]
reader_rig_lib = static_library('reader-rig', 'reader-rig.c', dependencies: reader_rig_deps)
foreach topic : ['claude', 'codex', 'crush', 'describe', 'follow', 'pi', 'shared', 'stream']
  name = 'reader-' + topic
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: reader_rig_lib,
    dependencies: reader_rig_deps,
  )
  if topic == 'shared'
    test(name, program, args: shared_dir, suite: 'shared', timeout: 120)
  else
    test(name, program, suite: 'unit', timeout: 120)
  endif
endforeach
