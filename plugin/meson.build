subdir('config')

# Apart from the module, so that tests can link it with a clock or an allocator of their own.
plugin_deps = [config_dep, sha256_dep, sinks_dep]
plugin_lib = static_library(
  'plugin',
  'cache.c',
  'convert-attributes.c',
  'convert-session.c',
  'convert.c',
  'fanout.c',
  'gate.c',
  'intake.c',
  'packed-item.c',
  'pipeline.c',
  'plugin.c',
  'traceparent.c',
  dependencies: plugin_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
plugin_dep = declare_dependency(link_with: plugin_lib, dependencies: plugin_deps)

# nodelete: a thread that shutdown had to abandon may outlive dlclose.
plugin = shared_module(
  'harness_telemetry',
  name_prefix: '',
  link_whole: plugin_lib,
  dependencies: plugin_deps,
  link_args: [plugin_link_args, '-Wl,-z,nodelete'],
  link_depends: exports_map,
  install: true,
  install_dir: plugin_dir,
)
