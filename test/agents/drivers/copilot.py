"""GitHub Copilot CLI."""

import itertools
import json
import os

import install
from model.reply import Json
from sandbox import Sandbox
from script import UNTYPED, Begin, Call, Run, Scenario, Step, Subagent, Turn, use
from waiting import until

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session
from .terminal import Terminal

EVENTS = ".copilot/session-state/*/events.jsonl"
CONTROL_C = "\x03"
SAME_FOLDER = "a resumed or forked session works in its first folder"


class Screen(Terminal):
    def __init__(self, sandbox: Sandbox, run: Run, command: list[str]) -> None:
        self.home = sandbox.home
        super().__init__(sandbox, run, command, "commands")

    def prompt(self, turn: Turn) -> None:
        self.enter(turn.text)

    def interrupt(self) -> None:
        self.press(CONTROL_C)
        until(lambda: b"cancelled by user" in self.stdout.read_bytes(), "the interrupt")

    def compact(self) -> None:
        self.enter("/compact")

    def run_command(self, command: str) -> None:
        self.press("!")
        self.enter(command)

    def fork(self) -> None:
        until(lambda: UNTYPED.encode() in self.stdout.read_bytes(), "the resumed session")
        self.enter("/fork")
        until(lambda: b"Forked from" in self.stdout.read_bytes(), "the fork")
        self.n_turns = self.turns_ended()

    def events(self) -> list[Json]:
        texts = [path.read_text() for path in self.home.glob(EVENTS)]
        return [json.loads(line) for text in texts for line in text.split("\n")[:-1]]

    def turns_ended(self) -> int:
        return sum(ends_turn(*pair) for pair in itertools.pairwise(self.events()))


def ends_turn(before: Json, event: Json) -> bool:
    if event["type"] == "assistant.turn_end":
        return before["type"] == "assistant.message"
    is_users = event["data"].get("isUserRequested", False)
    return is_users or event["type"] in ("abort", "session.compaction_complete")


class Copilot(Driver):
    name = "copilot"
    stores = (".copilot/session-state",)
    transcripts = (EVENTS,)
    formats = {"store": Format(version=True, branch=True)}
    cannot = {
        "full-context": "it compacts in the background, so its requests have no fixed order",
        "outage": "its retries cannot be turned off, so it has its own scenario",
        "resume-in-payroll": SAME_FOLDER,
        "fork-into-payroll": SAME_FOLDER,
    }
    boilerplate_keys = frozenset(
        {"transformedContent", "toolTelemetry", "accountingSnapshot", "promptCacheBreakState"}
    )

    def install(self) -> None:
        install.from_npm("@github/copilot", self.name)

    def program(self) -> list[str]:
        return [install.installed(f"{self.name}/node_modules/@github/copilot-*/copilot")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        sandbox.environment |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_MODEL": "scripted",
            "COPILOT_PROVIDER_MAX_PROMPT_TOKENS": "1000000",
            "COPILOT_ALLOW_ALL": "true",
        }
        servers = {"stock": MCP_SERVER | {"tools": ["*"]}} if scenario.mcp else {}
        sandbox.write(".copilot/mcp-config.json", json.dumps({"mcpServers": servers}))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        command = [*self.program(), "--allow-all", *run.arguments]
        command += [] if run.begin == Begin.NEW else [f"--resume={previous}"]
        if run.interface == "interactive" or run.begin == Begin.FORK:
            screen = Screen(sandbox, run, command)
            if run.begin == Begin.FORK:
                screen.fork()
            return screen
        return Session(sandbox, run, [*command, "-p", run.turns[0].text])

    def last_session(self, sandbox: Sandbox) -> str:
        return max(self.files(sandbox), key=os.path.getmtime).parent.name

    def is_boilerplate(self, record: Json) -> bool:
        kind = str(record.get("type"))
        return kind.startswith("model.") or kind in ("system.message", "session.usage_checkpoint")

    def shell(self, command: str, **outcome: object) -> Step:
        arguments = {"command": command, "description": "A command"}
        return use("bash", arguments, command_call("bash", command, **outcome))

    def read(self, path: str, **outcome: object) -> Step:
        return use("view", {"path": path}, Call("view", path.split("/")[-1], **outcome))

    def mcp(self, tool: str, failed: bool) -> Step:
        name = f"stock-{tool}"
        return use(name, {"sku": "A1"}, Call(name, failed=failed))

    def background(self, command: str, **outcome: object) -> list[Step]:
        start = self.shell(command, **outcome)
        start.tools[0].arguments |= {"mode": "async", "shellId": "build"}
        return [start, poll("build", 0), poll("build", 10)]

    def after_message(self) -> list[Step]:
        """A message moves the command to the background."""
        return [poll("0", 10)]

    def delegate(self, subagent: Subagent) -> list[Step]:
        arguments = {
            "agent_type": "general-purpose",
            "name": "helper",
            "description": "Help",
            "prompt": subagent.cue,
            "mode": "sync",
        }
        return [use("task", arguments, Call("task", "general-purpose", subagent=subagent))]


def poll(shell: str, seconds: int) -> Step:
    return use("read_bash", {"shellId": shell, "delay": seconds})
