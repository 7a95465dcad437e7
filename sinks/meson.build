sinks_deps = [abi_dep, base_dep, curl_dep, json_dep, threads_dep, zlib_dep]
sinks_lib = static_library(
  'sinks',
  'log.c',
  include_directories: root_inc,
  dependencies: sinks_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
sinks_dep = declare_dependency(
  link_with: sinks_lib,
  include_directories: root_inc,
  dependencies: sinks_deps,
)
