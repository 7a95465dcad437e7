"""Plays the user's part of a scenario, at a real agent."""

import subprocess

from drivers.driver import Driver
from drivers.session import Session
from model.server import Model
from sandbox import Sandbox
from script import Meanwhile, Opener, Run, Scenario, Turn
from waiting import Stuck, until


def play(driver: Driver, scenario: Scenario, sandbox: Sandbox, model: Model) -> None:
    previous = ""
    for run in scenario.runs:
        if not run.turns:
            housekeep(driver, run, sandbox, previous)
            continue
        session = driver.start(sandbox, run, previous)
        try:
            for turn in run.turns:
                open_turn(session, turn)
                for step in turn.steps:
                    if step.meanwhile:
                        wait_for_command(sandbox)
                        intervene(session, step.meanwhile)
                session.wait_for_turn()
            session.close()
        finally:
            session.process.kill()
            session.process.wait()
        if not driver.files(sandbox):
            raise Stuck(f"the agent wrote no transcript: {session.stderr.read_text()[-500:]}")
        previous = driver.last_session(sandbox)
    if departures := model.departures():
        raise Stuck("the agent left the script: " + ", ".join(departures))


def housekeep(driver: Driver, run: Run, sandbox: Sandbox, previous: str) -> None:
    command = driver.program() + [word.replace("SESSION", previous) for word in run.arguments]
    result = subprocess.run(
        command,
        cwd=sandbox.home,
        env=sandbox.environment,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        raise Stuck(f"{' '.join(run.arguments)} failed: {result.stderr}")


def open_turn(session: Session, turn: Turn) -> None:
    match turn.opener:
        case Opener.PROMPT:
            session.prompt(turn)
        case Opener.COMPACT:
            session.compact()
        case Opener.COMMAND:
            session.run_command(turn.text)


def wait_for_command(sandbox: Sandbox) -> None:
    """A command during which the user acts runs `touch started`."""
    started = sandbox.home / "shop/started"
    until(started.exists, "a command to start")
    started.unlink()


def intervene(session: Session, action: Meanwhile | str) -> None:
    match action:
        case Meanwhile.INTERRUPT:
            session.interrupt()
        case Meanwhile.KILL:
            session.process.kill()
        case text:
            session.type_in_mid_turn(text)
