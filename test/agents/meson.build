# The agents whose recordings `./dev test` replays.
replayed_agents = [
  'claude-code',
  'crush',
  'codex',
  'opencode',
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

# The other scenarios of OpenCode 1 have no recording.
test(
  'agents-opencode-1',
  find_program('replay.py'),
  args: [
    cli,
    'opencode-1',
    'attachments',
    'command-in-payroll',
    'commands',
    'compaction',
    'fork-of-payroll',
    'interrupt',
    'mcp',
    'mid-turn',
    'outage',
    'resume',
    'retry',
    'subagent',
    'subagent-of-payroll',
    'worktree-of-payroll',
  ],
  depends: [plugin, plugin_dir_link],
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
  suite: 'agents',
  timeout: 120,
)
