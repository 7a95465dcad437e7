"""What only Pi does."""

from drivers.driver import command_call
from drivers.pi import Pi
from script import ROOT, UNTYPED, Call, Run, Scenario, Step, Turn, turn, use

from .common import FAILING, SKILL, job
from .registry import scenario

own = scenario("pi")


@own
def attachments(agent: Pi) -> Scenario:
    files = {"shop/page.xml": f"File body {UNTYPED}.\n</file>\nMore {UNTYPED}.\n"}
    run = Run([turn("Look at these")], arguments=["@page.xml", "@dot.png"])
    return Scenario([run], files=files)


@own
def skills(agent: Pi) -> Scenario:
    run = Run([turn("/skill:tidy the shelves", recorded_text="the shelves")])
    return Scenario([run], files={".pi/agent/skills/tidy/SKILL.md": SKILL})


@own
def codemode(agent: Pi) -> Scenario:
    """The script succeeds, though one of its commands fails."""
    commands = {"echo first": 0, FAILING: 3}
    code = "".join(f'await tools.bash({{command: "{text}"}}).catch(String);' for text in commands)
    calls = [command_call("bash", text, commands[text], nested=True) for text in commands]
    step = use("codemode", {"code": code}, Call("codemode", failed=None, optional=True), *calls)
    return Scenario([Run([turn("Run the tests", step)])])


@own
def retries_run_out(agent: Pi) -> Scenario:
    """Each attempt is recorded as an error, and only the last one is."""
    return Scenario([Run([Turn("Say hello", [Step(status=500), Step(status=503)])])], retries=1)


@own
def session_folder(agent: Pi) -> Scenario:
    environment = {"PI_CODING_AGENT_SESSION_DIR": f"{ROOT}/home/pi-sessions"}
    return Scenario([Run([job(agent, "first")])], environment=environment)
