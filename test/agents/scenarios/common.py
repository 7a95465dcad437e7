"""What every agent is put through, unless its driver says that it cannot do it."""

from dataclasses import replace

from drivers.driver import Driver, command_call
from model.reply import Usage
from script import (
    ROOT,
    UNTYPED,
    Begin,
    Meanwhile,
    Opener,
    Run,
    Scenario,
    Step,
    Subagent,
    Turn,
    answer,
    summary,
    together,
    turn,
)

from .registry import scenario

NOTES = f"{ROOT}/home/shop/notes.txt"
FAILING = "cat notes.txt; exit 3"
SKILL = f"---\nname: tidy\ndescription: Tidies up\n---\nSkill body {UNTYPED}.\n"
# Codex starts its clock late, so `sleep 2` is only held to this.
TWO_SECONDS = 1.5


def job(agent: Driver, word: str) -> Turn:
    return turn(f"Do the {word} job", agent.shell(f"echo {word}"))


def helper(*steps: Step, task: str = "Count the lines") -> Subagent:
    return Subagent(f"{task}, {UNTYPED}.", [*steps, answer()])


def slow(agent: Driver, sleep: int, meanwhile: Meanwhile | str, **outcome: object) -> Step:
    return replace(agent.shell(f"touch started; sleep {sleep}", **outcome), meanwhile=meanwhile)


@scenario()
def commands(agent: Driver) -> Scenario:
    """One that fails, and a long one beside a quick call."""
    both = together(agent.shell("sleep 2", seconds=TWO_SECONDS), agent.read(NOTES))
    prompt = "Run the tests,\nand say <b>why</b> they fail"
    return Scenario([Run([turn(prompt, agent.shell(FAILING, exit_code=3), both)])], whole=True)


@scenario()
def background(agent: Driver) -> Scenario:
    steps = agent.background("sleep 2; cat notes.txt; exit 4", exit_code=4, seconds=TWO_SECONDS)
    return Scenario([Run([turn("Start the build", *steps)])])


@scenario()
def mcp(agent: Driver) -> Scenario:
    steps = agent.mcp("lookup", failed=False), agent.mcp("reserve", failed=True)
    return Scenario([Run([turn("Check the stock", *steps)])], mcp=True)


@scenario()
def subagent(agent: Driver) -> Scenario:
    steps = agent.delegate(helper(agent.read(NOTES)))
    return Scenario([Run([turn("Get some help", agent.shell("echo first"), *steps)])])


@scenario()
def mid_turn(agent: Driver) -> Scenario:
    steps = slow(agent, 3, "And mind the docs", seconds=2), *agent.after_message()
    return Scenario([Run([turn("Start the build", *steps)], interface="interactive")])


@scenario()
def interrupt(agent: Driver) -> Scenario:
    stopped = Turn("Start the build", [slow(agent, 30, Meanwhile.INTERRUPT, failed=True)])
    return Scenario([Run([stopped, turn("Never mind")], interface="interactive")])


@scenario()
def user_command(agent: Driver) -> Scenario:
    command = Turn(FAILING, [], Opener.COMMAND, [command_call("", FAILING, 3)])
    return Scenario([Run([turn("Say hello"), command], interface="interactive")])


@scenario()
def retry(agent: Driver) -> Scenario:
    return Scenario([Run([turn("Say hello", Step(status=agent.retried_status))])], retries=2)


@scenario()
def outage(agent: Driver) -> Scenario:
    steps = [agent.shell("echo first"), Step(status=agent.final_status)]
    return Scenario([Run([Turn("Say hello", steps)])])


@scenario()
def compaction(agent: Driver) -> Scenario:
    turns = [job(agent, "first"), Turn("/compact", [summary()], Opener.COMPACT), turn("Go on")]
    return Scenario([Run(turns, interface="interactive")])


@scenario()
def full_context(agent: Driver) -> Scenario:
    """The agent compacts by itself, in mid-turn."""
    last_straw = replace(agent.shell("echo second"), usage=Usage(input=agent.context_limit))
    return Scenario([Run([turn("Do it all", agent.shell("echo first"), last_straw, summary())])])


@scenario()
def resume(agent: Driver) -> Scenario:
    return Scenario([Run([job(agent, "first")]), Run([turn("Go on")], begin=Begin.RESUME)])


@scenario()
def fork(agent: Driver) -> Scenario:
    return Scenario([Run([job(agent, "first")]), Run([turn("Go on")], begin=Begin.FORK)])


@scenario("claude-code", "codex")
def stream_outage(agent: Driver) -> Scenario:
    return replace(outage(agent), inputs=("stream",))


@scenario("claude-code", "codex")
def cut_off(agent: Driver) -> Scenario:
    """The first second lets the agent write down what it has done so far."""
    step = agent.shell("sleep 1; touch started; sleep 5", failed=True, optional=True)
    killed = Turn("Start the build", [replace(step, meanwhile=Meanwhile.KILL, optional=True)])
    return Scenario([Run([killed])], inputs=("store", "stream"))
