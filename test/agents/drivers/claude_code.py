"""Claude Code."""

import base64
import json
import os

import install
from model.reply import Json
from sandbox import Sandbox
from script import UNTYPED, Begin, Call, Run, Scenario, Step, Subagent, Turn, use

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session
from .terminal import ENTER, ESCAPE, Terminal

TOOLS = "Bash,Read,Edit,Write,Agent,Skill,EnterWorktree,mcp__stock"
BOILERPLATE = frozenset(
    [
        "agent_listing_delta",
        "api-request-blob",
        "api-request-route",
        "api-request-shape",
        "atis-latch",
        "cost-state",
        "date",
        "deferred_tools_delta",
        "model",
        "prompt_snapshot",
        "remote_session_change",
        "session_context",
        "skill_listing",
        "tools-used",
    ]
)


class Streaming(Session):
    """`--input-format stream-json`, which is how the Agent SDK drives it."""

    def __init__(self, sandbox: Sandbox, run: Run, command: list[str]) -> None:
        super().__init__(sandbox, run, [*command, "--input-format", "stream-json"])
        self.folder = sandbox.home / run.folder

    def say(self, content: object) -> None:
        self.send({"type": "user", "message": {"role": "user", "content": content}})

    def prompt(self, turn: Turn) -> None:
        if not turn.attachment:
            return self.say(turn.text)
        data = base64.b64encode((self.folder / turn.attachment).read_bytes()).decode()
        image = {"type": "base64", "media_type": "image/png", "data": data}
        self.say([{"type": "text", "text": turn.text}, {"type": "image", "source": image}])

    def type_in_mid_turn(self, text: str) -> None:
        self.say(text)

    def interrupt(self) -> None:
        request = {"subtype": "interrupt"}
        self.send({"type": "control_request", "request_id": "1", "request": request})

    def compact(self) -> None:
        self.say("/compact")

    def turns_ended(self) -> int:
        return len(self.received(type="result"))


class FullScreen(Terminal):
    def __init__(self, sandbox: Sandbox, run: Run, command: list[str]) -> None:
        super().__init__(sandbox, run, command, ready="shortcuts")
        self.store = sandbox.home / ".claude/projects"

    def interrupt(self) -> None:
        self.press(ESCAPE)

    def run_command(self, command: str) -> None:
        self.press("!", command, ENTER)

    def turns_ended(self) -> int:
        text = "".join(path.read_text() for path in self.store.glob("*/*.jsonl"))
        return text.count('"subtype":"turn_duration"')


class ClaudeCode(Driver):
    name = "claude-code"
    stores = (".claude/projects",)
    transcripts = (".claude/projects/**/*.jsonl", ".claude/projects/**/*.meta.json")
    formats = {
        "store": Format(summary_response=False, version=True, branch=True),
        "stream": Format(prompts=False, output_tokens=False, subagent_answer=False),
    }
    cannot = {"user-command": "`!` is only in its full-screen interface; see `terminal`"}
    asides = ("<session>",)
    boilerplate_keys = frozenset(
        [
            "addedLines",
            "agents",
            "cacheControl",
            "osVersion",
            "params",
            "plugins",
            "rendered",
            "renderedInHumanTurn",
            "shape",
            "skills",
            "slash_commands",
            "systemPrompt",
            "tail",
            "tools",
        ]
    )

    def install(self) -> None:
        install.from_npm("@anthropic-ai/claude-agent-sdk", self.name)

    def program(self) -> list[str]:
        return [install.installed(f"{self.name}/node_modules/@anthropic-ai/*/claude")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        sandbox.environment |= {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "none",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": str(scenario.retries),
            "CLAUDE_CODE_TMPDIR": sandbox.environment["TMPDIR"],
        }
        trusted = sandbox.home, sandbox.home / "shop"
        settings = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": ["none"]},
            "projects": {str(folder): {"hasTrustDialogAccepted": True} for folder in trusted},
            "mcpServers": {"stock": MCP_SERVER} if scenario.mcp else {},
        }
        sandbox.write(".claude.json", json.dumps(settings))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        command = [*self.program(), "--add-dir", str(sandbox.home), "--allowedTools", TOOLS]
        command += ["--permission-mode", "default", *run.arguments]
        command += {
            Begin.NEW: [],
            Begin.RESUME: ["--resume", previous],
            Begin.FORK: ["--resume", previous, "--fork-session"],
        }[run.begin]
        if run.interface == "terminal":
            return FullScreen(sandbox, run, command)
        command += ["--output-format", "stream-json", "--verbose", "-p"]
        if run.interface == "interactive":
            return Streaming(sandbox, run, command)
        return Session(sandbox, run, [*command, run.turns[0].text])

    def last_session(self, sandbox: Sandbox) -> str:
        return max(sandbox.home.glob(".claude/projects/*/*.jsonl"), key=os.path.getmtime).stem

    def is_boilerplate(self, record: Json) -> bool:
        kind = record.get("attachment", record).get("type")
        return isinstance(kind, str) and kind in BOILERPLATE

    def without_boilerplate(self, records: list[Json]) -> list[Json]:
        """Mends the chain of parents around what it leaves out."""
        parents = {}
        for record in records:
            if (parent := record.get("parentUuid")) in parents:
                record["parentUuid"] = parents[parent]
            if self.is_boilerplate(record) and "uuid" in record:
                parents[record["uuid"]] = record["parentUuid"]
        return super().without_boilerplate(records)

    def shell(self, command: str, **outcome: object) -> Step:
        return use("Bash", {"command": command}, command_call("Bash", command, **outcome))

    def read(self, path: str, **outcome: object) -> Step:
        return use("Read", {"file_path": path}, Call("Read", path.split("/")[-1], **outcome))

    def mcp(self, tool: str, failed: bool) -> Step:
        name = f"mcp__stock__{tool}"
        return use(name, {"sku": "A1"}, Call(name, failed=failed))

    def in_background(self, command: str, **outcome: object) -> Step:
        arguments = {"command": command, "description": f"Job {UNTYPED}", "run_in_background": True}
        return use("Bash", arguments, command_call("Bash", command, **outcome))

    def background(self, command: str, **outcome: object) -> list[Step]:
        return [self.in_background(command, **outcome), self.shell("sleep 3")]

    def launch(self, subagent: Subagent, description: str, background: bool = False) -> Step:
        arguments = {
            "description": description,
            "prompt": subagent.cue,
            "subagent_type": "general-purpose",
            "run_in_background": background,
        }
        return use("Agent", arguments, Call("Agent", description, subagent=subagent))

    def delegate(self, subagent: Subagent) -> list[Step]:
        return [self.launch(subagent, "Look around")]
