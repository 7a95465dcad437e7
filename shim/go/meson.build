# Go compiles from source, so the source is what gets installed.
go_dir = get_option('datadir') / 'gocode/src/harness-telemetry/telemetry'
install_data(
  'abi.go',
  'callback.go',
  'errors.go',
  'exporter.go',
  'go.mod',
  'go.sum',
  'instance.go',
  'library.go',
  'metrics.go',
  'native.go',
  'native_other.go',
  'send.go',
  'stats.go',
  'types.go',
  install_dir: go_dir,
)
configure_file(
  input: 'plugindir.go.in',
  output: 'plugindir.go',
  configuration: {'plugindir': get_option('prefix') / plugin_dir},
  install_dir: go_dir,
)
