bench = executable(
  'bench',
  'bench.c',
  'generate.c',
  'keyed.c',
  'plugin-trial.c',
  'trial.c',
  'workload.c',
  c_args: [
    '-DCLI_PATH="@0@"'.format(cli.full_path()),
    '-DCOLLECTOR_PATH="@0@"'.format(collector_program.full_path()),
    '-DPLUGIN_PATH="@0@"'.format(plugin.full_path()),
    '-DTLS_FRONT_PATH="@0@"'.format(meson.project_source_root() / 'test/plugin/faults/tls-front.py'),
  ],
  dependencies: [loader_dep, support_dep, sources_dep, dependency('dl')],
)
executable('databases', 'databases.c', dependencies: sources_rig_dep)
