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

# A Go program cannot load libraries that expect a sanitizer's runtime.
go = find_program('go', required: false)
if not go.found() or get_option('b_sanitize') != 'none'
  subdir_done()
endif

go_version = run_command(go, 'env', 'GOVERSION', check: true).stdout().substring(2)
strict_cgo = go_version.version_compare('< 1.21') ? 'GODEBUG=cgocheck=2' : 'GOEXPERIMENT=cgocheck2'

go_runs = {
  'go-race': {'args': ['-race'], 'env': [strict_cgo]},
  'go-allocations': {'args': ['-run', 'Allocates'], 'env': []},
  'go-without-cgo': {'args': [], 'env': ['CGO_ENABLED=0']},
}
foreach name, run : go_runs
  test(
    name,
    go,
    args: ['test', '-count=1', '-vet=off', run['args'], '.'],
    workdir: meson.current_source_dir(),
    env: run['env'] + [
      'PKG_CONFIG_PATH=' + meson.project_build_root() / 'meson-uninstalled',
      'NULL_PLUGIN=' + null_plugin.full_path(),
      # Go's cache remembers what pkg-config said, so each build directory needs its own.
      'GOCACHE=' + meson.current_build_dir() / 'cache',
    ],
    depends: [plugin, null_plugin, loader_lib, plugin_dir_link],
    suite: 'go',
    priority: 10,
    timeout: 600,
  )
endforeach
