"""Gemini CLI."""

import hashlib
import itertools
import json
import os
import re
import shutil
from pathlib import Path

import install
from model.reply import Json
from sandbox import Sandbox
from script import Begin, Call, Run, Scenario, Step, Subagent, Turn, use

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session
from .terminal import ESCAPE, Terminal

CHATS = ".gemini/tmp/*/chats/*.jsonl"
SHELL = "run_shell_command"
TWO_REQUESTS = "a summary takes two requests, so it has its own scenario"


class Screen(Terminal):
    def __init__(self, sandbox: Sandbox, run: Run, command: list[str]) -> None:
        self.home = sandbox.home
        super().__init__(sandbox, run, command, "Type your message")

    def prompt(self, turn: Turn) -> None:
        self.enter(turn.text)

    def interrupt(self) -> None:
        self.press(ESCAPE)

    def compact(self) -> None:
        self.enter("/compress")

    def run_command(self, command: str) -> None:
        self.press("!")
        self.enter(command)

    def turns_ended(self) -> int:
        """The window's title says when it is at work, unless that is a compaction."""
        titles = re.findall(r"\x1b\]0;\W*(\w+)", self.stdout.read_text(errors="replace"))
        n_pauses = sum(before != "Ready" == after for before, after in itertools.pairwise(titles))
        chats = "".join(path.read_text() for path in self.home.glob(CHATS))
        return n_pauses + chats.count('"type":"info","content":""')


class Gemini(Driver):
    name = "gemini"
    stores = (".gemini/tmp",)
    transcripts = (".gemini/tmp/*/chats/**/*.jsonl", ".gemini/tmp/*/.project_root")
    formats = {"store": Format(summary_response=False)}
    cannot = {
        "compaction": TWO_REQUESTS,
        "full-context": TWO_REQUESTS,
        "outage": "a headless run records no error, so it has its own scenario",
        "resume-in-payroll": "a session can be resumed only in its own project",
    }
    boilerplate_keys = frozenset({"description"})

    def relocate(self, recorded: Path, text: str, sandbox: Sandbox) -> str:
        if recorded.suffix != ".jsonl":
            return text
        (project,) = (folder for folder in recorded.parents if folder.parent.match(".gemini/tmp"))
        root = sandbox.expand((project / ".project_root").read_text())
        return re.sub(r'(?<="projectHash":")\w+', hashlib.sha256(root.encode()).hexdigest(), text)

    def install(self) -> None:
        install.from_npm("@google/gemini-cli", self.name)

    def program(self) -> list[str]:
        return [shutil.which("node"), install.installed(f"{self.name}/node_modules/.bin/gemini")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        sandbox.environment |= {
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": "none",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }
        settings = {
            "general": {"enableAutoUpdate": False, "maxAttempts": scenario.retries + 1},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {
                "auth": {"selectedType": "gemini-api-key"},
                "folderTrust": {"enabled": False},
            },
            "experimental": {"modelSteering": True},
            "model": {"name": "scripted"},
            "tools": {"useRipgrep": False},
            "mcpServers": {"stock": MCP_SERVER} if scenario.mcp else {},
        }
        sandbox.write(".gemini/settings.json", json.dumps(settings))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        command = [*self.program(), "--yolo", *run.arguments]
        command += {
            Begin.NEW: [],
            Begin.RESUME: ["--resume", "latest"],
            Begin.FORK: ["--session-file", previous],
        }[run.begin]
        if run.interface == "interactive":
            return Screen(sandbox, run, command)
        return Session(sandbox, run, [*command, "-p", run.turns[0].text])

    def last_session(self, sandbox: Sandbox) -> str:
        return str(max(sandbox.home.glob(CHATS), key=os.path.getmtime))

    def is_boilerplate(self, record: Json) -> bool:
        return record.get("$set", {}).keys() == {"lastUpdated"}

    def shell(self, command: str, **outcome: object) -> Step:
        return use(SHELL, {"command": command}, command_call(SHELL, command, **outcome))

    def read(self, path: str, **outcome: object) -> Step:
        call = Call("read_file", path.split("/")[-1], **outcome)
        return use("read_file", {"file_path": path}, call)

    def mcp(self, tool: str, failed: bool) -> Step:
        name = f"mcp_stock_{tool}"
        return use(name, {"sku": "A1"}, Call(name, failed=failed))

    def background(self, command: str, **outcome: object) -> list[Step]:
        start = self.shell(command, **outcome)
        start.tools[0].arguments |= {"is_background": True}
        listing = "list_background_processes"
        return [start, self.shell("sleep 3"), use(listing, {}, Call(listing))]

    def delegate(self, subagent: Subagent) -> list[Step]:
        """A subagent has to give its answer through a tool."""
        answer = subagent.steps[-1].text
        subagent.steps[-1] = use(
            "complete_task", {"result": {"response": answer}}, Call("complete_task")
        )
        arguments = {"agent_name": "generalist", "prompt": subagent.cue}
        call = Call("invoke_agent", "generalist", subagent=subagent)
        return [use("invoke_agent", arguments, call)]
