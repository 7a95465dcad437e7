"""What only OpenCode does."""

from drivers.opencode import OpenCode
from script import PRIVATE, Run, Scenario, turn

from .registry import scenario

own = scenario("opencode", "opencode-1")


@own
def attachments(agent: OpenCode) -> Scenario:
    return Scenario([Run([turn("Read my notes", attachment="notes.txt")])])


@own
def command_in_payroll(agent: OpenCode) -> Scenario:
    there = agent.command(f"echo {PRIVATE}", {"workdir": "../payroll"}, withheld=True)
    return Scenario([Run([turn("Look next door", there, agent.shell("echo back"))])])
