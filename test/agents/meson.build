# The agents whose recordings `./dev test` replays.
replayed_agents = [
  'claude-code',
  'crush',
  'codex',
  'opencode',
  'opencode-1',
  'copilot',
  'gemini',
  'pi',
]

foreach agent : replayed_agents
  test(
    'agents-' + agent,
    find_program('replay.py'),
    args: [cli, agent],
    depends: [plugin, plugin_dir_link],
    env: {'PYTHONDONTWRITEBYTECODE': '1'},
    suite: 'agents',
    timeout: 120,
  )
endforeach
