# Someone else's project, with ours as its subproject. .ci/check-subproject builds it.
project('host', 'c', default_options: ['c_std=c99'])

telemetry_dep = dependency(
  'harness-telemetry',
  version: '>= 0.2',
  default_options: ['cli=false', 'tests=false'],
)
executable('host', 'host.c', dependencies: telemetry_dep)
