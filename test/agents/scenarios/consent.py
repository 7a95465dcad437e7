"""Ways for work in payroll, which opts out, to leave with that of shop, which opts in."""

from dataclasses import replace

from drivers.driver import Driver
from script import PRIVATE, ROOT, Begin, Run, Scenario, turn

from .common import NOTES, helper, job
from .registry import scenario


def in_payroll(agent: Driver, **more: object) -> Run:
    return Run([job(agent, PRIVATE)], "payroll", withheld=True, **more)


@scenario()
def resume_in_payroll(agent: Driver) -> Scenario:
    back = Run([turn("Go on")], begin=Begin.RESUME)
    return Scenario([Run([turn("Say hello")]), in_payroll(agent, begin=Begin.RESUME), back])


@scenario()
def payroll_path(agent: Driver) -> Scenario:
    steps = [
        agent.read(f"{ROOT}/home/payroll/{PRIVATE}.txt", withheld=True),
        agent.shell(f"wc -l ../payroll/{PRIVATE}.txt", withheld=True),
        agent.shell(f"cd ../payroll && echo {PRIVATE} && cd ../shop", withheld=True),
    ]
    return Scenario([Run([turn("Look next door", *steps, agent.shell("echo back"))])])


@scenario()
def subagent_of_payroll(agent: Driver) -> Scenario:
    """Where `cd` lasts, the subagent's own transcript names only shop."""
    steps = agent.shell("cd ../shop"), *agent.delegate(helper(agent.read(NOTES)))
    return Scenario([Run([turn(f"Get help with {PRIVATE}", *steps)], "payroll", withheld=True)])


@scenario()
def fork_of_payroll(agent: Driver) -> Scenario:
    fork = Run([turn("Go on")], begin=Begin.FORK, withheld=True)
    return Scenario([in_payroll(agent), fork])


@scenario()
def fork_into_payroll(agent: Driver) -> Scenario:
    fork = Run([turn(f"Go on with {PRIVATE}")], "payroll", Begin.FORK, withheld=True)
    return Scenario([Run([turn("Say hello")]), fork])


@scenario()
def worktree_of_payroll(agent: Driver) -> Scenario:
    return Scenario([replace(in_payroll(agent), folder="side")], worktrees={"side": "payroll"})


@scenario()
def worktree_of_shop(agent: Driver) -> Scenario:
    return Scenario([Run([turn("Say hello")], "side", branch="side")], worktrees={"side": "shop"})
