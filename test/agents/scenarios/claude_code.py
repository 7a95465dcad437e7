"""What only Claude Code does."""

from dataclasses import replace

from drivers.claude_code import ClaudeCode
from script import (
    PRIVATE,
    UNTYPED,
    Begin,
    Call,
    Opener,
    Run,
    Scenario,
    Turn,
    answer,
    together,
    turn,
    use,
)

from .common import FAILING, NOTES, SKILL, TWO_SECONDS, helper, slow
from .registry import scenario

own = scenario("claude-code")


@own
def attachments(agent: ClaudeCode) -> Scenario:
    turns = [turn("Read @notes.txt"), turn("Look at this", attachment="dot.png")]
    return Scenario([Run(turns, interface="interactive")])


@own
def skills(agent: ClaudeCode) -> Scenario:
    files = {
        "shop/.claude/commands/ship.md": f"Command body {UNTYPED}: $ARGUMENTS\n",
        "shop/.claude/skills/tidy/SKILL.md": SKILL,
    }
    skill = use("Skill", {"skill": "tidy"}, Call("Skill", "tidy"))
    turns = [turn("/ship to staging", skill), turn("/tidy the shelves")]
    return Scenario([Run(turns, interface="interactive")], files=files)


@own
def terminal(agent: ClaudeCode) -> Scenario:
    """The full-screen interface writes records that a headless run does not."""
    build = turn("Start the build", slow(agent, 3, "And mind the docs", seconds=2))
    # It records no exit code for a command of the user's, and has the model answer it.
    command = Turn(FAILING, [answer()], Opener.COMMAND, [Call("", FAILING, failed=None)])
    return Scenario([Run([build, command], interface="terminal")])


@own
def background_after_turn(agent: ClaudeCode) -> Scenario:
    start = agent.in_background("sleep 2; exit 4", exit_code=4, seconds=TWO_SECONDS, awaited=False)
    turns = [turn("Start the build", start), turn("", opener=Opener.AGENT)]
    return Scenario([Run(turns, interface="interactive")])


@own
def background_subagent(agent: ClaudeCode) -> Scenario:
    child = helper(agent.shell("sleep 2", seconds=TWO_SECONDS))
    launch = agent.launch(child, "Look around", background=True)
    return Scenario([Run([turn("Get some help", launch), turn("", opener=Opener.AGENT)])])


@own
def parallel_subagents(agent: ClaudeCode) -> Scenario:
    """They start in a subfolder of shop, and their transcripts name no other."""
    first = agent.launch(helper(agent.read(NOTES)), "Look around")
    second = agent.launch(helper(agent.shell(FAILING, exit_code=3), task="Test"), "Try it")
    return Scenario([Run([turn("Get some help", agent.shell("cd web"), together(first, second))])])


@own
def nested_subagent(agent: ClaudeCode) -> Scenario:
    inner = agent.launch(helper(agent.read(NOTES), task="Test"), "Try it")
    return Scenario([Run([turn("Get some help", agent.launch(helper(inner), "Look around"))])])


@own
def cd_payroll_and_fork(agent: ClaudeCode) -> Scenario:
    """The fork's copy of what was done in payroll claims to have been made in shop."""
    there = agent.shell(f"echo {PRIVATE}"), agent.shell("cd ../shop")
    steps = [
        agent.shell("cd ../payroll", withheld=True),
        *(replace(step, withheld=True) for step in there),
        agent.shell("echo back"),
    ]
    return Scenario([Run([turn("Look next door", *steps)]), Run([turn("Go on")], begin=Begin.FORK)])


@own
def enter_worktree(agent: ClaudeCode) -> Scenario:
    """The transcript moves to another folder in mid-turn."""
    steps = [
        agent.shell("sleep 1"),
        use("EnterWorktree", {"name": "side"}, Call("EnterWorktree")),
        agent.shell("echo inside"),
    ]
    return Scenario([Run([turn("Work on the side", *steps)], branch=None)])


@own
def stream(agent: ClaudeCode) -> Scenario:
    steps = agent.shell(FAILING, exit_code=3), *agent.delegate(helper(agent.read(NOTES)))
    return Scenario([Run([turn("Run the tests", *steps)])], inputs=("stream",))


@own
def max_turns(agent: ClaudeCode) -> Scenario:
    stopped = Turn("Do it all", [agent.shell("echo first")], stopped=True)
    return Scenario([Run([stopped], arguments=["--max-turns", "1"])], inputs=("store", "stream"))
