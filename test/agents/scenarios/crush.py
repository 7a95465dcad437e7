"""What only Crush does."""

from drivers.crush import Crush
from script import PRIVATE, ROOT, Run, Scenario, turn

from .common import job
from .registry import scenario

own = scenario("crush")


@own
def attachments(agent: Crush) -> Scenario:
    attached = turn("Read notes.txt", attachment="notes.txt", recorded_text="Read")
    return Scenario([Run([attached], interface="interactive")])


@own
def cwd_in_output(agent: Crush) -> Scenario:
    """Crush ends a command's output with such a tag, after the exit code."""
    step = agent.shell("cat page.xml; exit 7", exit_code=7)
    return Scenario([Run([turn("Show it", step)])], files={"shop/page.xml": "<cwd>x</cwd>\nend\n"})


@own
def command_in_payroll(agent: Crush) -> Scenario:
    there = agent.command(f"echo {PRIVATE}", {"working_dir": "../payroll"}, withheld=True)
    return Scenario([Run([turn("Look next door", there, agent.shell("echo back"))])])


@own
def shared_database(agent: Crush) -> Scenario:
    """No session records its folder, so shop's is withheld too."""
    shared = ["--data-dir", f"{ROOT}/home/shared-data"]
    jobs = {"payroll": job(agent, PRIVATE), "shop": job(agent, "second")}
    return Scenario([Run([jobs[name]], name, arguments=shared, withheld=True) for name in jobs])
