cli_env = {'CLI': cli.full_path(), 'NULL_PLUGIN': null_plugin.full_path()}
cli_needs = [cli, plugin, null_plugin]
run_lib = static_library('run', 'run.c', dependencies: support_dep)

foreach name : ['attribution', 'export', 'service', 'usage']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: run_lib,
    dependencies: support_dep,
  )
  test(name, program, env: cli_env, depends: cli_needs, suite: 'cli', timeout: 120)
endforeach

foreach name : ['manuals', 'prometheus']
  test(name, find_program(name + '.sh'), env: cli_env, depends: cli_needs, suite: 'cli')
endforeach

test('cli-parts', executable('test-parts', 'test-parts.c', dependencies: [support_dep, cli_dep]), suite: 'cli')
test(
  'pace',
  executable(
    'test-pace',
    'test-pace.c',
    dependencies: [cli_dep, support_dep],
    link_args: '-Wl,--wrap=clock_now',
  ),
  suite: 'cli',
)

foreach name : ['chaos', 'consent', 'consent_property', 'consent_sessions', 'following', 'readme']
  test(
    name,
    find_program('test_@0@.py'.format(name)),
    env: cli_env + {'PYTHONDONTWRITEBYTECODE': '1'},
    depends: cli_needs,
    suite: 'cli',
    priority: 5,
    timeout: 300,
  )
endforeach
