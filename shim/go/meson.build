# Go compiles from source, so the source is what gets installed.
install_data(
  'bridge.h',
  'callback.go',
  'exporter.go',
  'go.mod',
  'instance.go',
  'memory.go',
  'nocgo.go',
  'send.go',
  'stats.go',
  'types.go',
  install_dir: get_option('datadir') / 'gocode/src/harness-telemetry/telemetry',
)
