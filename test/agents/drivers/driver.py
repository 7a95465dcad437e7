"""What the rig needs to know of an agent. A driver is one subclass, and a line in the registry."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from model.reply import Json
from sandbox import Sandbox
from script import Call, Run, Scenario, Step, Subagent

from .session import Session

MCP_SERVER = {"command": sys.executable, "args": [str(Path(__file__).parents[1] / "mcp_server.py")]}


@dataclass(frozen=True)
class Format:
    """What a transcript records, and so what an export of it has to say."""

    prompts: bool = True
    times: bool = True
    model: bool = True
    responses: bool = True
    input_tokens: bool = True
    output_tokens: bool = True
    interrupted_tokens: bool = True  # Those of a call of the model whose tools were interrupted.
    summary_response: bool = True  # The call of the model that makes a compaction.
    subagent_answer: bool = True  # A subagent's last call of the model.
    http_status: bool = True
    tool_names: bool = True
    version: bool = False
    branch: bool = False
    repository: bool = False  # The commit and the remote.


class Driver(ABC):
    name: str
    stores: tuple[str, ...]  # The folders to export, under the home folder.
    transcripts: tuple[str, ...]  # Patterns for all the files that a reader may need.
    formats: dict[str, Format]  # For "store", and for "stream" if we read its standard output.
    cannot: dict[str, str] = {}  # The common scenarios that it cannot play, and why.
    asides: tuple[str, ...] = ()  # Words of requests that are no step, such as for a title.
    retried_status = 500  # An HTTP status after which it tries again.
    final_status = 503  # One after which it gives up, once it is set to make no retries.
    context_limit = 990_000  # So many input tokens make it compact.
    boilerplate_keys: frozenset[str] = frozenset()  # Members that a recording empties.
    tables: frozenset[str] = frozenset()  # Of a database, the only ones that a recording keeps.
    boilerplate_sql = ""  # Empties what is left of the vendor's prose in those.

    @property
    def agent(self) -> str:
        """As in `harness = "AGENT"`."""
        return self.name

    @abstractmethod
    def install(self) -> None:
        """Installs the newest version."""

    @abstractmethod
    def program(self) -> list[str]:
        """The command that runs what was installed."""

    @abstractmethod
    def configure(self, sandbox: Sandbox, scenario: Scenario, url: str) -> None:
        """Points the agent at the model, and turns off all else that it would call."""

    @abstractmethod
    def start(self, sandbox: Sandbox, run: Run, previous: str) -> Session:
        """Starts a run. A headless one is given its prompt now. `previous` is the last session."""

    def last_session(self, sandbox: Sandbox) -> str:
        """What resumes or forks the session that has just ended."""
        return ""

    def files(self, sandbox: Sandbox) -> list[Path]:
        return sorted(path for pattern in self.transcripts for path in sandbox.home.glob(pattern))

    def is_boilerplate(self, record: Json) -> bool:
        """Whether a record, or a part of one, holds only the vendor's prose or bookkeeping."""
        return False

    def without_boilerplate(self, records: list[Json]) -> list[Json]:
        return [record for record in records if not self.is_boilerplate(record)]

    def relocate(self, recorded: Path, text: str, sandbox: Sandbox) -> str:
        """Mends what a recorded file derives from the place where it was made."""
        return text

    # The steps that common scenarios are made of, in the agent's own tools.

    @abstractmethod
    def shell(self, command: str, **outcome: object) -> Step:
        """Runs a command. `outcome` is for command_call."""

    @abstractmethod
    def read(self, path: str, **outcome: object) -> Step:
        """Reads a file."""

    @abstractmethod
    def mcp(self, tool: str, failed: bool) -> Step:
        """Calls a tool of the server `stock`."""

    def background(self, command: str, **outcome: object) -> list[Step]:
        """Starts a command, and learns of its end within three seconds."""
        raise NotImplementedError

    def delegate(self, subagent: Subagent) -> list[Step]:
        """Launches a subagent, and waits for it."""
        raise NotImplementedError

    def after_message(self) -> list[Step]:
        """Waits for a command during which the user typed."""
        return []


def command_call(name: str, command: str, exit_code: int = 0, **more: object) -> Call:
    return Call(name, command, **{"failed": exit_code != 0, "exit_code": exit_code or None, **more})
