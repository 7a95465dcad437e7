"""A running agent, and the things that a user can do to it."""

import json
import subprocess

from model.reply import Json
from sandbox import Sandbox
from script import Run, Turn
from waiting import DEADLINE, Stuck, until


class Session:
    """A headless run. Subclasses add what an interactive one can do."""

    def __init__(self, sandbox: Sandbox, run: Run, command: list[str], **streams: int) -> None:
        self.stdout = sandbox.root / "stdout.jsonl"
        self.stderr = sandbox.root / "stderr.txt"
        self.input = run.stdin
        self.n_turns = 0
        with self.stdout.open("w") as stdout, self.stderr.open("a") as stderr:
            self.process = subprocess.Popen(
                command,
                cwd=sandbox.home / run.folder,
                env=sandbox.environment,
                **{"stdin": subprocess.PIPE, "stdout": stdout, "stderr": stderr, **streams},
            )

    def prompt(self, turn: Turn) -> None:
        self.process.stdin.write(self.input.encode())
        self.process.stdin.close()

    def type_in_mid_turn(self, text: str) -> None:
        raise NotImplementedError

    def interrupt(self) -> None:
        raise NotImplementedError

    def compact(self) -> None:
        raise NotImplementedError

    def run_command(self, command: str) -> None:
        raise NotImplementedError

    def turns_ended(self) -> int:
        """A headless run is not waited for until it closes."""
        return self.n_turns

    def wait_for_turn(self) -> None:
        self.n_turns += 1
        until(lambda: self.turns_ended() >= self.n_turns, "the end of a turn")

    def close(self) -> None:
        self.process.stdin.close()
        try:
            self.process.wait(DEADLINE)
        except subprocess.TimeoutExpired:
            raise Stuck("the agent did not exit") from None

    def send(self, message: Json) -> None:
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def received(self, **members: object) -> list[Json]:
        """The whole lines of standard output that have these members."""
        lines = self.stdout.read_bytes().split(b"\n")[:-1]
        return [line for line in map(json.loads, lines) if members.items() <= line.items()]
