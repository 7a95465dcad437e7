"""OpenCode, in both of its schemas. Its terminal and desktop programs are clients of a server, so
the user's part is played there."""

import base64
import json
import platform
import socket
import threading
import urllib.parse
import urllib.request

import install
from model.reply import Json
from sandbox import Sandbox
from script import Begin, Call, Run, Scenario, Step, Subagent, Turn, use
from waiting import DEADLINE, until

from .driver import MCP_SERVER, Driver, Format, command_call
from .session import Session

HOST = "127.0.0.1"
PASSWORD = "none"
# Without one, it would ask the model for a title.
TITLE = {"title": "A title"}
MODEL = {"providerID": "scripted", "modelID": "scripted"}
STAYS = "a session and its forks work in its first folder, wherever the client is"
PLATFORM = "linux-" + {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), "")


class Client(Session):
    """Starts `opencode serve`, and speaks the API of version 2."""

    prefix = "/api"

    def __init__(self, sandbox: Sandbox, run: Run, program: list[str], previous: str) -> None:
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        super().__init__(sandbox, run, [*program, "serve", f"--port={self.port}"])
        self.folder = sandbox.home / run.folder
        self.n_ended = 0
        until(lambda: f"{HOST}:{self.port}" in self.stdout.read_text(), "the server to listen")
        self.path = f"/session/{previous}"
        if run.begin == Begin.NEW:
            self.path = "/session/" + self.create()
        elif run.begin == Begin.FORK:
            self.path = "/session/" + self.post(f"{self.path}/fork", {})["id"]
        if run.begin != Begin.NEW:
            self.come_here()

    def post(self, path: str, body: Json) -> Json:
        request = urllib.request.Request(
            f"http://{HOST}:{self.port}{path if path.startswith('/api') else self.prefix + path}",
            json.dumps(body).encode(),
            {
                "Authorization": "Basic "
                + base64.b64encode(f"opencode:{PASSWORD}".encode()).decode(),
                "Content-Type": "application/json",
                "X-OpenCode-Directory": urllib.parse.quote(str(self.folder)),
            },
        )
        with urllib.request.urlopen(request, timeout=DEADLINE) as response:
            answer = json.loads(response.read() or "{}")
        return answer.get("data", answer) if isinstance(answer, dict) else answer

    def work(self, action: str, body: Json) -> None:
        def wait() -> None:
            self.post(f"{self.path}/{action}", body)
            self.wait_until_idle()
            self.n_ended += 1

        threading.Thread(target=wait, daemon=True).start()

    def turns_ended(self) -> int:
        return self.n_ended

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()

    def create(self) -> str:
        return self.post("/session", TITLE | {"location": {"directory": str(self.folder)}})["id"]

    def come_here(self) -> None:
        self.post(f"{self.path}/move", {"directory": str(self.folder)})
        self.wait_until_idle()

    def wait_until_idle(self) -> None:
        self.post(f"/experimental{self.path}/wait", {})

    def prompt(self, turn: Turn) -> None:
        files = [{"uri": (self.folder / turn.attachment).as_uri()}] if turn.attachment else []
        self.work("prompt", {"text": turn.text, "files": files})

    def type_in_mid_turn(self, text: str) -> None:
        self.post(f"{self.path}/prompt", {"text": text})

    def interrupt(self) -> None:
        self.post(f"{self.path}/interrupt", {})

    def compact(self) -> None:
        self.work("compact", {})

    def run_command(self, command: str) -> None:
        self.work("shell", {"command": command})


class Client1(Client):
    """The API of version 1, whose requests last until their work is done."""

    prefix = ""

    def create(self) -> str:
        return self.post("/session", TITLE)["id"]

    def come_here(self) -> None:
        pass

    def wait_until_idle(self) -> None:
        pass

    def prompt(self, turn: Turn) -> None:
        parts = [{"type": "text", "text": turn.text}]
        if turn.attachment:
            url = (self.folder / turn.attachment).as_uri()
            parts.append({"type": "file", "mime": "text/plain", "url": url})
        self.work("message", {"parts": parts})

    def type_in_mid_turn(self, text: str) -> None:
        self.post(f"{self.path}/prompt_async", {"parts": [{"type": "text", "text": text}]})

    def interrupt(self) -> None:
        self.post(f"{self.path}/abort", {})

    def compact(self) -> None:
        self.work("summarize", MODEL)

    def run_command(self, command: str) -> None:
        self.work("shell", {"agent": "build", "command": command})


class OpenCode(Driver):
    name = "opencode"
    stores = (".local/share/opencode",)
    transcripts = (".local/share/opencode/opencode.db",)
    tables = frozenset({"session", "message", "part", "session_v2", "session_message"})
    boilerplate_sql = """
        UPDATE session_message SET data = json_set(data, '$.text', '') WHERE type = 'system'
    """
    formats = {"store": Format(version=True)}
    context_limit = 199_000
    final_status = 400  # Its retries cannot be turned off.

    package = f"@opencode/cli-{PLATFORM}"
    client = Client
    tool_names = {"shell": "shell", "subagent": "subagent", "path": "path"}
    session: Client

    def install(self) -> None:
        install.from_npm(self.package, self.name)

    def program(self) -> list[str]:
        return [install.installed(f"{self.name}/node_modules/{self.package}/bin/opencode")]

    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        for feature in "AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD":
            sandbox.environment[f"OPENCODE_DISABLE_{feature}"] = "1"
        sandbox.environment |= {"OPENCODE_PASSWORD": PASSWORD, "OPENCODE_SERVER_PASSWORD": PASSWORD}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{url}/v1", "apiKey": "none"},
            "models": {"scripted": {"limit": {"context": 200_000, "output": 4000}}},
        }
        server = {"type": "local", "command": [MCP_SERVER["command"], *MCP_SERVER["args"]]}
        config = {
            "provider": {"scripted": provider},
            "enabled_providers": ["scripted"],
            "model": "scripted/scripted",
            "permission": "allow",
            "snapshot": False,
            "mcp": {"stock": server} if scenario.mcp else {},
        }
        sandbox.write(".config/opencode/opencode.json", json.dumps(config))

    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        self.session = self.client(sandbox, run, self.program(), previous)
        return self.session

    def last_session(self, sandbox: Sandbox) -> str:
        return self.session.path.removeprefix("/session/")

    def command(self, command: str, options: dict[str, object], **outcome: object) -> Step:
        name = self.tool_names["shell"]
        return use(name, {"command": command, **options}, command_call(name, command, **outcome))

    def shell(self, command: str, **outcome: object) -> Step:
        return self.command(command, {}, **outcome)

    def read(self, path: str, **outcome: object) -> Step:
        call = Call("read", path.split("/")[-1], **outcome)
        return use("read", {self.tool_names["path"]: path}, call)

    def mcp(self, tool: str, failed: bool) -> Step:
        code = f'return await tools.stock.{tool}({{sku: "A1"}})'
        calls = Call("execute", failed=failed), Call(f"stock.{tool}", failed=failed, nested=True)
        return use("execute", {"code": code}, *calls)

    def background(self, command: str, **outcome: object) -> list[Step]:
        return [self.command(command, {"background": True}, **outcome), self.shell("sleep 3")]

    def delegate(self, subagent: Subagent) -> list[Step]:
        name = self.tool_names["subagent"]
        arguments = {"description": "Count", "prompt": subagent.cue}
        arguments["agent" if name == "subagent" else "subagent_type"] = "general"
        return [use(name, arguments, Call(name, subagent=subagent))]


class OpenCode1(OpenCode):
    name = "opencode-1"
    formats = {"store": Format(version=True, interrupted_tokens=False)}
    cannot = {
        "background": "it has no background commands",
        "fork-into-payroll": STAYS,
        "resume-in-payroll": STAYS,
        "user-command": "it does not record how the user's command ended",
    }

    package = f"opencode-{PLATFORM}"
    client = Client1
    tool_names = {"shell": "bash", "subagent": "task", "path": "filePath"}

    @property
    def agent(self) -> str:
        return OpenCode.name

    def mcp(self, tool: str, failed: bool) -> Step:
        return use(f"stock_{tool}", {"sku": "A1"}, Call(f"stock_{tool}", failed=failed))
