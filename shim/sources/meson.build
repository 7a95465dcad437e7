# jsmn is one header, and has no pkg-config file.
cc.has_header('jsmn.h', required: true)
sources_deps = [abi_dep, base_dep, dependency('sqlite3'), dependency('libzstd')]

agent_files = files(
  'agents/claude/file.c',
  'agents/claude/history.c',
  'agents/claude/launch.c',
  'agents/claude/messages.c',
  'agents/claude/source.c',
  'agents/claude/speech.c',
  'agents/claude/stream.c',
  'agents/claude/threads.c',
  'agents/crush/messages.c',
  'agents/crush/projects.c',
  'agents/crush/results.c',
  'agents/crush/source.c',
  'agents/item-stream.c',
  'agents/pi/file.c',
  'agents/pi/messages.c',
)

sources_lib = static_library(
  'sources',
  agent_files,
  'database.c',
  'input.c',
  'json.c',
  'jsonl/decompress.c',
  'jsonl/lines.c',
  'lineage.c',
  'model/action.c',
  'model/call.c',
  'model/describe.c',
  'model/item.c',
  'model/marks.c',
  'model/session.c',
  'model/shell-files.c',
  'model/shell.c',
  'model/summary.c',
  'model/targets.c',
  'model/times.c',
  'model/typed.c',
  'reader.c',
  'registry.c',
  'scan.c',
  'source.c',
  'sqlite/connect.c',
  'sqlite/conversation.c',
  'sqlite/position.c',
  'sqlite/walk.c',
  include_directories: root_inc,
  # Its json.h must not hide json-c's.
  implicit_include_directories: false,
  dependencies: [sources_deps, redact_dep, sha256_dep],
)
sources_dep = declare_dependency(
  link_with: sources_lib,
  include_directories: root_inc,
  dependencies: sources_deps,
)
