"""What only Codex does."""

import json
import re

from drivers.codex import Codex
from drivers.driver import command_call
from model.reply import Json
from script import PRIVATE, UNTYPED, Begin, Call, Run, Scenario, Step, Subagent, Turn, turn, use

from .common import FAILING, NOTES, TWO_SECONDS, helper, job
from .registry import scenario

own = scenario("codex")


def legacy(*turns: Turn) -> Run:
    return Run(list(turns), interface="interactive", arguments=["historyMode=legacy"])


@own
def attachments(agent: Codex) -> Scenario:
    piped = f"File body {UNTYPED}.\n</stdin>\nMore {UNTYPED}.\n"
    return Scenario([Run([turn("Look at this")], arguments=["--image", "dot.png"], stdin=piped)])


@own
def script(agent: Codex) -> Scenario:
    """One script runs two commands, neither of which it spells out, and shows no result."""
    source = 'for (const code of [0, 5]) await tools.exec_command({cmd: "exit " + code})'
    calls = [command_call("exec_command", f"exit {code}", code) for code in (0, 5)]
    return Scenario([Run([turn("Run the tests", agent.script(source, *calls))])])


@own
def polled_command(agent: Codex) -> Scenario:
    def poll(request: Json) -> str:
        process = re.findall(r'session_id\\+":(\d+)', json.dumps(request["input"]))[-1]
        return f"text(await tools.write_stdin({{session_id: {process}}}))"

    arguments = {"cmd": "sleep 2; cat notes.txt; exit 5", "yield_time_ms": 250}
    start = agent.command(arguments, exit_code=5, seconds=TWO_SECONDS)
    return Scenario([Run([turn("Run the tests", start, agent.script(poll))])])


@own
def refusals(agent: Codex) -> Scenario:
    def patch(verb: str, name: str, body: str, failed: bool) -> Step:
        text = f"*** Begin Patch\n*** {verb} File: {name}\n{body}\n*** End Patch"
        call = Call("apply_patch", name, failed)
        return agent.script(f"text(await tools.apply_patch({json.dumps(text)}))", call)

    steps = [
        patch("Add", "new.txt", f"+Body {UNTYPED}", failed=False),
        patch("Update", "absent.txt", f"@@\n-Old {UNTYPED}\n+New", failed=True),
        agent.command({"cmd": "echo nowhere", "workdir": "absent"}, failed=True),
        use("no_such_tool", {}, Call("no_such_tool", failed=True)),
    ]
    return Scenario([Run([turn("Try it all", *steps)])])


@own
def fresh_subagent(agent: Codex) -> Scenario:
    """It inherits no history, so only its parent's rollout names the call that launched it."""
    steps = agent.delegate(helper(agent.read(NOTES)), inherits="none")
    return Scenario([Run([turn("Get some help", *steps)])])


@own
def approval_reviewer(agent: Codex) -> Scenario:
    """The reviewer is shown the output of earlier commands, as if a user had typed it."""
    verdict = {"outcome": "allow", "risk_level": "low", "rationale": UNTYPED}
    reviewer = Subagent("APPROVAL REQUEST", [Step(text=json.dumps(verdict))])
    escalated = {"sandbox_permissions": "require_escalated", "justification": f"Why {UNTYPED}"}
    steps = agent.read("notes.txt"), agent.command({"cmd": "echo approved", **escalated})
    run = Run([turn("Ask first", *steps)], arguments=["--approve-for-me"])
    return Scenario([run], helpers=[reviewer])


@own
def archive_and_migrate(agent: Codex) -> Scenario:
    """A rollout in the older form is moved away, moved back, rewritten and resumed."""
    commands = ["archive", "SESSION"], ["unarchive", "SESSION"], ["migrate-rollouts", "--apply"]
    return Scenario(
        [
            legacy(job(agent, "first")),
            *(Run([], arguments=command) for command in commands),
            Run([turn("Go on")], begin=Begin.RESUME),
        ]
    )


@own
def legacy_script(agent: Codex) -> Scenario:
    """The older form has no items for commands, so only the script and what it prints tell."""
    source = """const codes = [0, 5];
        const all = await Promise.all(codes.map(n => tools.exec_command({cmd: `exit ${n}`})));
        all.forEach(result => text(JSON.stringify(result)));"""
    calls = [command_call("exec_command", f"exit {code}", code) for code in (0, 5)]
    steps = agent.script(source, *calls), agent.mcp("reserve", failed=True)
    return Scenario([legacy(turn("Run the tests", *steps))], mcp=True)


@own
def migrated_subagent(agent: Codex) -> Scenario:
    """The migration marks all of a subagent's records as inherited, its own work too."""
    steps = agent.shell("echo first"), *agent.delegate(helper(agent.read(NOTES)))
    migration = Run([], arguments=["migrate-rollouts", "--apply"])
    return Scenario([legacy(turn("Get some help", *steps)), migration])


@own
def command_in_payroll(agent: Codex) -> Scenario:
    there = agent.command({"cmd": f"echo {PRIVATE}", "workdir": "../payroll"}, withheld=True)
    return Scenario([Run([turn("Look next door", there, agent.shell("echo back"))])])


@own
def stream(agent: Codex) -> Scenario:
    steps = agent.shell(FAILING, exit_code=3), agent.shell("echo second")
    return Scenario([Run([turn("Run the tests", *steps)])], inputs=("stream",))
