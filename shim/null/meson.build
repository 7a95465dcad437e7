null_plugin = shared_module(
  'harness_telemetry_null',
  'null.c',
  name_prefix: '',
  dependencies: abi_dep,
  gnu_symbol_visibility: 'hidden',
  link_args: plugin_link_args,
  link_depends: exports_map,
  install: true,
  install_dir: plugin_dir,
)
