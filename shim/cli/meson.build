cli_deps = [base_dep, follow_dep, json_dep, loader_dep, redact_dep, threads_dep, transcript_dep]
cli_lib = static_library(
  'cli',
  'attribution.c',
  'doctor-json.c',
  'doctor-tables.c',
  'doctor.c',
  'export.c',
  'feed.c',
  'folder.c',
  'host.c',
  'metrics.c',
  'options.c',
  'pace.c',
  'patience.c',
  'project.c',
  'redact.c',
  'refusals.c',
  'report.c',
  'roster.c',
  'say.c',
  'signals.c',
  'snapshot.c',
  'text.c',
  'upkeep.c',
  'watch.c',
  include_directories: root_inc,
  dependencies: cli_deps,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_deps)

cli = executable(
  'harness-telemetry',
  'main.c',
  dependencies: cli_dep,
  install: true,
  install_rpath: loader_rpath,
)
