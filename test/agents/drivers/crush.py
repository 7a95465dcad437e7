"""Crush."""

import contextlib
import json
import sqlite3

import install
from sandbox import Sandbox
from script import Begin, Call, Run, Scenario, Step, Subagent, Turn, use

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session
from .terminal import ENTER, ESCAPE, Terminal

COMMANDS = "\x10"
SESSIONS = "\x13"
NO_FORKS = "it cannot fork a session"
LAST_MESSAGES = """
    SELECT count(*) FROM messages, json_each(parts)
    WHERE role = 'assistant' AND json_extract(value, '$.data.reason') != 'tool_use'
"""


class FullScreen(Terminal):
    def __init__(self, sandbox: Sandbox, run: Run, program: list[str]) -> None:
        # This file says that the offer to write project instructions has been declined.
        self.database = sandbox.write(f"{run.folder}/.crush/init", "").with_name("crush.db")
        super().__init__(sandbox, run, [*program, "--yolo"], ready="commands")
        self.n_turns = self.turns_ended()
        if run.begin == Begin.RESUME:
            self.press(SESSIONS, ENTER)

    def prompt(self, turn: Turn) -> None:
        if not turn.attachment:
            return super().prompt(turn)
        self.press(turn.text.removesuffix(turn.attachment), "@", turn.attachment, ENTER, ENTER)

    def interrupt(self) -> None:
        self.press(ESCAPE, ESCAPE)

    def compact(self) -> None:
        self.press(COMMANDS, "Summarize", ENTER)

    def turns_ended(self) -> int:
        with contextlib.closing(sqlite3.connect(self.database)) as database:
            return database.execute(LAST_MESSAGES).fetchone()[0]


class Crush(Driver):
    name = "crush"
    stores = ("shop/.crush", "payroll/.crush", "side/.crush", "shared-data")
    transcripts = ("**/crush.db", ".local/share/crush/projects.json")
    formats = {"store": Format(input_tokens=False, output_tokens=False, http_status=False)}
    cannot = {
        "fork": NO_FORKS,
        "fork-of-payroll": NO_FORKS,
        "fork-into-payroll": NO_FORKS,
        "resume-in-payroll": "each project has its own sessions",
        "user-command": "the version that conda-forge has lacks `!`",
    }
    asides = ("Generate a concise title",)
    retried_status = 429

    def install(self) -> None:
        install.from_conda_forge("crush")

    def program(self) -> list[str]:
        return [install.installed("crush/bin/crush")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        model = {"id": "scripted", "context_window": 200000, "default_max_tokens": 4000}
        provider = {
            "type": "openai-compat",
            "base_url": f"{url}/v1",
            "api_key": "none",
            "models": [model],
        }
        choice = {"provider": "scripted", "model": "scripted"}
        disabled = "default_providers", "provider_auto_update", "metrics"
        config = {
            "providers": {"scripted": provider},
            "models": {"large": choice, "small": choice},
            "options": {f"disable_{feature}": True for feature in disabled},
            # A subagent would wait for a permission that a headless run cannot give.
            "permissions": {"allowed_tools": ["view"]},
            "mcp": {"stock": {"type": "stdio", **MCP_SERVER}} if scenario.mcp else {},
        }
        sandbox.write(".config/crush/crush.json", json.dumps(config))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        program = self.program() + [sandbox.expand(argument) for argument in run.arguments]
        if run.interface == "interactive" or run.begin == Begin.RESUME:
            return FullScreen(sandbox, run, program)
        return Session(sandbox, run, [*program, "run", "--quiet", run.turns[0].text])

    def command(self, command: str, options: dict[str, object], **outcome: object) -> Step:
        arguments = {"command": command, "description": "A command", **options}
        return use("bash", arguments, command_call("bash", command, **outcome))

    def shell(self, command: str, **outcome: object) -> Step:
        return self.command(command, {}, **outcome)

    def read(self, path: str, **outcome: object) -> Step:
        return use("view", {"file_path": path}, Call("view", path.split("/")[-1], **outcome))

    def mcp(self, tool: str, failed: bool) -> Step:
        # Crush does not record that a tool of an MCP server failed.
        call = Call("", tool, failed=None if failed else False)
        return use(f"mcp_stock_{tool}", {"sku": "A1"}, call)

    def background(self, command: str, **outcome: object) -> list[Step]:
        start = self.command(command, {"run_in_background": True}, **outcome)
        return [start, self.shell("sleep 3"), use("job_output", {"shell_id": "001"})]

    def delegate(self, subagent: Subagent) -> list[Step]:
        return [use("agent", {"prompt": subagent.cue}, Call("agent", subagent=subagent))]
