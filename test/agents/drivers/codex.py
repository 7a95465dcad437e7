"""Codex."""

import json
import os

import install
from model.reply import Json, ToolUse
from sandbox import Sandbox
from script import Begin, Call, Run, Scenario, Step, Subagent, Turn
from waiting import Stuck, until

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session

CONFIG = """\
model_provider = "scripted"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false

[features]
apps = false
daemon_auto_start = false
daemon_updates = false
plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = {retries}
"""


class AppServer(Session):
    """`codex app-server`, which is what its own interfaces talk to."""

    def __init__(self, sandbox: Sandbox, run: Run, program: list[str]) -> None:
        super().__init__(sandbox, run, [*program, "app-server"])
        self.n_requests = 0
        client = {"name": "scenario", "version": "1"}
        self.request("initialize", clientInfo=client, capabilities={"experimentalApi": True})
        self.send({"method": "initialized"})
        options = dict(argument.split("=") for argument in run.arguments)
        self.thread = self.request("thread/start", approvalPolicy="never", **options)["thread"][
            "id"
        ]

    def request(self, method: str, **params: object) -> Json:
        self.n_requests += 1
        self.send({"id": self.n_requests, "method": method, "params": params})
        reply = until(lambda: self.received(id=self.n_requests), f"an answer to {method}")[0]
        if "error" in reply:
            raise Stuck(f"{method}: {reply['error']}")
        return reply["result"]

    def prompt(self, turn: Turn) -> None:
        typed = [{"type": "text", "text": turn.text}]
        self.turn = self.request("turn/start", threadId=self.thread, input=typed)["turn"]["id"]

    def type_in_mid_turn(self, text: str) -> None:
        typed = [{"type": "text", "text": text}]
        self.request("turn/steer", threadId=self.thread, expectedTurnId=self.turn, input=typed)

    def interrupt(self) -> None:
        self.request("turn/interrupt", threadId=self.thread, turnId=self.turn)

    def compact(self) -> None:
        self.request("thread/compact/start", threadId=self.thread)

    def run_command(self, command: str) -> None:
        self.request("thread/shellCommand", threadId=self.thread, command=command)

    def turns_ended(self) -> int:
        ends = self.received(method="turn/completed")
        return sum(end["params"]["threadId"] == self.thread for end in ends)


class Codex(Driver):
    name = "codex"
    stores = (".codex/sessions", ".codex/archived_sessions")
    transcripts = (".codex/*sessions/**/*.jsonl",)
    formats = {
        "store": Format(version=True, branch=True, repository=True),
        "stream": Format(
            prompts=False,
            times=False,
            model=False,
            responses=False,
            http_status=False,
            tool_names=False,
        ),
    }
    boilerplate_keys = frozenset({"base_instructions", "retained_source", "state", "tools"})

    def install(self) -> None:
        install.from_npm("@openai/codex", self.name)

    def program(self) -> list[str]:
        return [install.installed(f"{self.name}/node_modules/@openai/*/vendor/*/bin/codex")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        config = CONFIG.format(url=url, retries=scenario.retries)
        if scenario.mcp:
            config += "\n[mcp_servers.stock]\n"
            config += "".join(f"{key} = {json.dumps(value)}\n" for key, value in MCP_SERVER.items())
        sandbox.write(".codex/config.toml", config)

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        if run.interface == "interactive":
            return AppServer(sandbox, run, self.program())
        begin = [] if run.begin == Begin.NEW else [run.begin.name.lower(), previous]
        # Without --cd, a resumed thread stays in the folder that it had.
        options = ["--json", "--cd", str(sandbox.home / run.folder)]
        command = [*self.program(), "exec", *options, *begin, run.turns[0].text, *run.arguments]
        return Session(sandbox, run, command)

    def last_session(self, sandbox: Sandbox) -> str:
        newest = max(self.files(sandbox), key=os.path.getmtime)
        return json.loads(newest.read_text().partition("\n")[0])["payload"]["id"]

    def is_boilerplate(self, record: Json) -> bool:
        item = record.get("payload", record)
        return record.get("type") == "world_state" or item.get("role") == "developer"

    def script(self, source: object, *calls: Call) -> Step:
        return Step([ToolUse("exec", source, "functions")], list(calls))

    def command(self, arguments: Json, **outcome: object) -> Step:
        call = command_call("exec_command", arguments["cmd"], **outcome)
        return self.script(f"text(await tools.exec_command({json.dumps(arguments)}))", call)

    def shell(self, command: str, **outcome: object) -> Step:
        return self.command({"cmd": command}, **outcome)

    def read(self, path: str, **outcome: object) -> Step:
        step = self.shell(f"cat {path}", **outcome)
        step.calls[0].text = path.split("/")[-1]
        return step

    def mcp(self, tool: str, failed: bool) -> Step:
        name = f"mcp__stock__{tool}"
        return self.script(f'text(await tools.{name}({{sku: "A1"}}))', Call(name, failed=failed))

    def background(self, command: str, **outcome: object) -> list[Step]:
        start = self.command({"cmd": command, "yield_time_ms": 250}, **outcome)
        return [start, self.shell("sleep 3")]

    def delegate(self, subagent: Subagent, inherits: str = "all") -> list[Step]:
        arguments = {"task_name": "helper", "message": subagent.cue, "fork_turns": inherits}
        spawn = ToolUse("spawn_agent", arguments, "collaboration")
        wait = ToolUse("wait_agent", {"timeout_ms": 30000}, "collaboration")
        return [
            Step([spawn], [Call("spawn_agent", "helper", subagent=subagent)]),
            Step([wait], [Call("wait_agent")]),
        ]

    def after_message(self) -> list[Step]:
        # A message makes the running script yield. To wait for it is a poll, and no call.
        return [Step([ToolUse("wait", {"cell_id": "1"}, "functions")])]
