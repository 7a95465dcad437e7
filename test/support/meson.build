collector_deps = [base_dep, threads_dep, zlib_dep]
collector_lib = static_library(
  'collector',
  'collector.c',
  'http.c',
  'must.c',
  dependencies: collector_deps,
)
collector_program = executable(
  'collector',
  'collector-main.c',
  link_with: collector_lib,
  dependencies: collector_deps,
)

support_deps = [collector_deps, abi_dep, check_dep, json_dep]
support_lib = static_library(
  'support',
  'host.c',
  'items.c',
  'process.c',
  'protobuf.c',
  'random.c',
  'received.c',
  'run.c',
  'scratch.c',
  dependencies: support_deps,
)
support_dep = declare_dependency(
  link_with: [support_lib, collector_lib],
  include_directories: root_inc,
  dependencies: support_deps,
)

test(
  'collector',
  executable('test-collector', 'test-collector.c', dependencies: [support_dep, curl_dep]),
)
