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
    test(name, program, suite: 'plugin', timeout: 120)
  endif
endforeach

test(
  'packed-item',
  executable('test-packed-item', 'test-packed-item.c', dependencies: [support_dep, plugin_dep]),
  suite: 'plugin',
)
