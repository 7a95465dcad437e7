loader_lib = shared_library(
  'harness-telemetry',
  'loader.c',
  'prometheus.c',
  dependencies: [abi_dep, dependency('dl')],
  version: '1.0.0',
  install: true,
)
install_headers('harness_telemetry_loader.h')

# The loader finds the plugin beside itself. This link gives the build tree the same layout.
plugin_dir_link = custom_target(
  output: 'plugin-dir-link.stamp',
  command: ['ln', '-sfT', '../../plugin', '@OUTDIR@/harness-telemetry'],
  capture: true,
  build_by_default: true,
)

loader_dep = declare_dependency(
  link_with: loader_lib,
  sources: plugin_dir_link,
  include_directories: '.',
  dependencies: abi_dep,
)

# The dynamic linker searches no other prefix unless it is told to. Installed programs that use
# loader_dep set `install_rpath: loader_rpath`.
loader_rpath = '$ORIGIN'
foreach _ : get_option('bindir').split('/')
  loader_rpath = loader_rpath / '..'
endforeach
loader_rpath = loader_rpath / get_option('libdir')

uninstalled_variables = {
  'godir': meson.project_source_root() / 'shim/go',
  'loaderdir': meson.current_build_dir(),
  'plugindir': meson.current_build_dir() / 'harness-telemetry',
}

# For a project that has this one as a subproject. Building its host builds the plugin too.
plugin_built = custom_target(output: 'plugin.stamp', command: 'true', capture: true, depends: plugin)
meson.override_dependency(
  'harness-telemetry',
  declare_dependency(dependencies: loader_dep, sources: plugin_built, variables: uninstalled_variables),
)

import('pkgconfig').generate(
  loader_lib,
  description: 'Loads the harness telemetry plugin',
  libraries: get_option('prefix') == '/usr' ? [] : '-Wl,-rpath,${loaderdir}',
  variables: {
    'godir': '${datadir}/gocode/src/harness-telemetry/telemetry',
    'loaderdir': '${libdir}',
    'plugindir': '${libdir}/harness-telemetry',
  },
  uninstalled_variables: uninstalled_variables,
)
