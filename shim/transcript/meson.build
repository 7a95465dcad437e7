transcript_deps = [abi_dep, base_dep, json_dep, dependency('sqlite3')]
transcript_lib = static_library(
  'transcript',
  'call.c',
  'claude.c',
  'codex.c',
  'content.c',
  'crush-message.c',
  'crush-store.c',
  'crush.c',
  'describe.c',
  'item-event.c',
  'item-stream.c',
  'parser.c',
  'path.c',
  'pi.c',
  'read-path.c',
  'session.c',
  'shell.c',
  'transcript.c',
  'when.c',
  dependencies: [transcript_deps, redact_dep, sha256_dep],
)
transcript_dep = declare_dependency(
  link_with: transcript_lib,
  include_directories: root_inc,
  dependencies: transcript_deps,
)
