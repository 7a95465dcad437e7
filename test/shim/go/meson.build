# A Go program cannot load libraries that expect a sanitizer's runtime.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

built = {
  'CLI': cli.full_path(),
  'LOADER': loader_lib.full_path(),
  'MISFITS': meson.project_build_root() / 'test/shim/loader',
  'NULL_PLUGIN': null_plugin.full_path(),
  'PLUGIN': plugin.full_path(),
  'PLUGIN_1_0': downgraded_plugin.full_path(),
}
here = meson.current_source_dir()
go_test = ['go', 'test', '-count=1', '-vet=off']
go_runs = {
  'race': {'command': [go_test, '-race', '.'], 'cgo': '1'},
  'without-cgo': {'command': [go_test, '.']},
  'cross-compile': {'command': here / 'cross-compile'},
  'replay': {'command': [here / 'replay', here / 'items.jsonl']},
  'replay-corpus': {'command': [here / 'replay', shared_dir / 'corpus/items.jsonl'], 'suite': 'shared'},
}
foreach name, run : go_runs
  test(
    'go-' + name,
    find_program('with-go'),
    args: run['command'],
    env: built + {'CGO_ENABLED': run.get('cgo', '0')},
    depends: [cli, loader_lib, misfits, null_plugin, plugin, downgraded_plugin, plugin_dir_link],
    suite: run.get('suite', 'go'),
    priority: 10,
    timeout: 600,
  )
endforeach
