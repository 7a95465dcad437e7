# Each target is NAME.c with seeds/NAME/, and needs these libraries.
fuzz_targets = {
  'config': config_dep,
  'crush': stores_dep,
  'env-file': config_dep,
  'headers': config_dep,
  'redact': redact_dep,
  'item-stream': sources_dep,
  'json': [sources_dep, json_dep],
  'opencode': stores_dep,
  'reply': sinks_dep,
  'toml': toml_dep,
  'traceparent': plugin_dep,
  'transcript': sources_dep,
}

# With -Dc_args=-fsanitize=fuzzer-no-link these are libFuzzer programs. In any other build they
# replay their seeds, so a target cannot rot and a past crash stays a test.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach name, dependencies : fuzz_targets
  target = executable(
    'fuzz-' + name,
    name + '.c',
    fuzzing ? [] : 'replay.c',
    include_directories: root_inc,
    dependencies: [base_dep, dependencies],
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
  )
  if not fuzzing
    test(name, target, args: meson.current_source_dir() / 'seeds' / name, suite: 'fuzz')
  endif
endforeach
