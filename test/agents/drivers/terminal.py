"""An agent's full-screen interface, on a pseudo-terminal."""

import contextlib
import os
import termios
import threading
import time

from sandbox import Sandbox
from script import Run, Turn
from waiting import until

from .session import Session

ENTER = "\r"
ESCAPE = "\x1b"
# Keys that come faster than this are taken for a paste or an escape sequence.
KEY_PAUSE = 0.5


class Terminal(Session):
    def __init__(self, sandbox: Sandbox, run: Run, command: list[str], ready: str) -> None:
        """Returns once the screen has shown the word `ready`."""
        self.keyboard, tty = os.openpty()
        termios.tcsetwinsize(tty, (40, 120))
        command = ["env", "TERM=xterm-256color", "setsid", "--ctty", *command]
        super().__init__(sandbox, run, command, stdin=tty, stdout=tty)
        os.close(tty)
        threading.Thread(target=self.copy_screen, daemon=True).start()
        until(lambda: ready.encode() in self.stdout.read_bytes(), "the agent's first screen")

    def copy_screen(self) -> None:
        # Reading fails once the agent has closed its side.
        with self.stdout.open("ab", buffering=0) as screen, contextlib.suppress(OSError):
            while data := os.read(self.keyboard, 65536):
                screen.write(data)

    def press(self, *keys: str) -> None:
        for key in keys:
            time.sleep(KEY_PAUSE)
            os.write(self.keyboard, key.encode())

    def enter(self, text: str) -> None:
        """For an agent that takes an Enter that it reads along with the text for a new line."""
        n_shown = self.stdout.stat().st_size
        self.press(text)
        last_word = text.split()[-1].encode()
        until(lambda: last_word in self.stdout.read_bytes()[n_shown:], "the typed text to show")
        self.press(ENTER)

    def prompt(self, turn: Turn) -> None:
        self.press(turn.text, ENTER)

    def type_in_mid_turn(self, text: str) -> None:
        self.press(text, ENTER)

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.keyboard)
