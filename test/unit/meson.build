# Each is test-NAME.c, and needs these libraries.
unit_tests = {
  'cli': cli_dep,
}

foreach name, dependencies : unit_tests
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [support_dep, dependencies],
  )
  test(name, program, suite: 'unit', timeout: 120)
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
