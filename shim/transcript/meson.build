transcript_deps = [abi_dep, sha256_dep, json_dep]
transcript_lib = static_library(
  'transcript',
  'item-stream.c',
  'parser.c',
  'session.c',
  'transcript.c',
  dependencies: transcript_deps,
)
transcript_dep = declare_dependency(
  link_with: transcript_lib,
  include_directories: root_inc,
  dependencies: [abi_dep, base_dep],
)
