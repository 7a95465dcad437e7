"""Pi."""

import json
import os
import shutil

import install
from sandbox import Sandbox
from script import Begin, Call, Run, Scenario, Step, Turn, use

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session

NO_SUBAGENTS = "it has no subagents"


class Rpc(Session):
    """`--mode rpc`."""

    def prompt(self, turn: Turn) -> None:
        self.send({"type": "prompt", "message": turn.text})

    def type_in_mid_turn(self, text: str) -> None:
        self.send({"type": "steer", "message": text})

    def interrupt(self) -> None:
        self.send({"type": "abort"})

    def compact(self) -> None:
        self.send({"type": "compact"})

    def run_command(self, command: str) -> None:
        self.send({"type": "bash", "command": command})

    def turns_ended(self) -> int:
        answers = self.received(command="compact") + self.received(command="bash")
        return len(self.received(type="agent_settled") + answers)


class Pi(Driver):
    name = "pi"
    stores = (".pi/agent/sessions", "pi-sessions")
    transcripts = (".pi/agent/sessions/*/*.jsonl", "pi-sessions/*.jsonl")
    formats = {"store": Format()}
    cannot = {
        "background": "it has no background commands",
        "subagent": NO_SUBAGENTS,
        "subagent-of-payroll": NO_SUBAGENTS,
        "resume-in-payroll": "a resumed session works in its first folder",
    }
    boilerplate_keys = frozenset({"sections", "toolsAdded"})

    def install(self) -> None:
        install.from_npm("@earendil-works/pi-coding-agent", self.name)

    def program(self) -> list[str]:
        return [shutil.which("node"), install.installed(f"{self.name}/node_modules/.bin/pi")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        sandbox.environment["PI_OFFLINE"] = "1"
        provider = {
            "baseUrl": f"{url}/v1",
            "api": "openai-completions",
            "apiKey": "none",
            "models": [{"id": "scripted", "input": ["text", "image"]}],
        }
        settings = {
            "defaultProvider": "scripted",
            "defaultModel": "scripted",
            "defaultTools": ["+codemode"],
            "retry": {"maxRetries": scenario.retries, "baseDelayMs": 200},
            "compaction": {"keepRecentTokens": 1},
        }
        servers = {"stock": MCP_SERVER | {"exposure": "direct"}} if scenario.mcp else {}
        sandbox.write(".pi/agent/models.json", json.dumps({"providers": {"scripted": provider}}))
        sandbox.write(".pi/agent/settings.json", json.dumps(settings))
        sandbox.write(".pi/agent/mcp.json", json.dumps({"mcpServers": servers}))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        command = self.program() + run.arguments
        command += {
            Begin.NEW: [],
            Begin.RESUME: ["--session", previous],
            Begin.FORK: ["--fork", previous],
        }[run.begin]
        if run.interface == "interactive":
            return Rpc(sandbox, run, [*command, "--mode", "rpc"])
        return Session(sandbox, run, [*command, "-p", run.turns[0].text])

    def last_session(self, sandbox: Sandbox) -> str:
        return str(max(self.files(sandbox), key=os.path.getmtime))

    def shell(self, command: str, **outcome: object) -> Step:
        return use("bash", {"command": command}, command_call("bash", command, **outcome))

    def read(self, path: str, **outcome: object) -> Step:
        return use("read", {"path": path}, Call("read", path.split("/")[-1], **outcome))

    def mcp(self, tool: str, failed: bool) -> Step:
        name = f"mcp__stock__{tool}"
        return use(name, {"sku": "A1"}, Call(name, failed=failed))
