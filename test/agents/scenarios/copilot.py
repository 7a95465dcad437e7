"""What only Copilot CLI does."""

from drivers.copilot import Copilot
from script import Run, Scenario, Step, Turn, turn

from .registry import scenario

own = scenario("copilot")


@own
def attachments(agent: Copilot) -> Scenario:
    return Scenario([Run([turn("Look at @notes.txt")], arguments=["--attachment", "dot.png"])])


@own
def refusal(agent: Copilot) -> Scenario:
    return Scenario([Run([Turn("Say hello", [agent.shell("echo first"), Step(status=400)])])])
