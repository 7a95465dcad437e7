"""Writes the inputs of the reading benchmark."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

# The last four characters of a UUID, or of the ID of a message, a request or a call.
END_OF_ID = re.compile(
    rb'(-[0-9a-f]{4}-[0-9a-f]{8}|"(?:msg|req|toolu|call)_[0-9A-Za-z_]{12,}?)[0-9A-Za-z]{4}\b'
)
START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


def write_copies(store: Path, samples: list[Path], n_copies: int) -> None:
    for number, sample in enumerate(samples):
        parts = END_OF_ID.sub(b"\\1\0", sample.read_bytes()).split(b"\0")
        for copy in range(n_copies):
            folder = store / f"project-{copy}"
            folder.mkdir(exist_ok=True)
            (folder / f"{number}.jsonl").write_bytes((b"%04x" % copy).join(parts))


class Session:
    """Claude Code's records. No two have the same ID or time."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.n_records = 0
        self.id = self.uuid()

    def uuid(self) -> str:
        return f"{self.number:08x}-0000-4000-8000-{self.n_records:012x}"

    def record(self, kind: str, message: dict[str, object], **more: object) -> str:
        self.n_records += 1
        record = {
            "type": kind,
            "sessionId": self.id,
            "uuid": self.uuid(),
            "timestamp": datetime.fromtimestamp(START + self.n_records, UTC).isoformat(),
            "cwd": "/srv/shop",
            "gitBranch": "main",
            "version": "2.1.0",
            "message": message,
        }
        return json.dumps(record | more, separators=(",", ":")) + "\n"

    def response(self, block: dict[str, object], stop_reason: str, **more: object) -> str:
        message = {
            "id": f"msg_{self.uuid()}",
            "model": "a-model",
            "content": [block],
            "stop_reason": stop_reason,
            "usage": {"input_tokens": 900, "output_tokens": 40},
        }
        return self.record("assistant", message, **more)

    def call(self, name: str, arguments: dict[str, str], **more: object) -> tuple[str, str]:
        """Returns its ID and its record."""
        block = {"type": "tool_use", "id": f"toolu_{self.uuid()}", "name": name, "input": arguments}
        return block["id"], self.response(block, "tool_use", **more)

    def result(self, call: str, n_lines: int, **more: object) -> str:
        output = "ok  shop/cart  0.25s  coverage: 80%\n" * n_lines
        block = {"type": "tool_result", "tool_use_id": call, "content": output}
        return self.record("user", {"content": [block]}, **more)

    def turn(self, n_calls: int, n_lines: int, **more: object) -> Iterator[str]:
        yield self.record("user", {"content": "Run the tests of the cart"}, **more)
        for _ in range(n_calls):
            call, record = self.call("Bash", {"command": "go test ./cart/..."}, **more)
            yield record
            yield self.result(call, n_lines, **more)
        yield self.response({"type": "text", "text": "They pass."}, "end_turn", **more)


def write_tiny(store: Path, n_sessions: int) -> None:
    for session in map(Session, range(n_sessions)):
        folder = store / f"project-{session.number % 100}"
        folder.mkdir(exist_ok=True)
        (folder / f"{session.id}.jsonl").write_text("".join(session.turn(1, 1)))


def write_long(store: Path, megabytes: int) -> None:
    session = Session(0)
    with (store / f"{session.id}.jsonl").open("w") as file:
        while file.tell() < megabytes * 1e6:
            file.writelines(session.turn(20, 200))


def write_subagents(store: Path, n_subagents: int) -> None:
    session = Session(0)
    folder = store / session.id / "subagents"
    folder.mkdir(parents=True)
    records = [session.record("user", {"content": "Try each of the packages"})]
    for name in (f"a{number}" for number in range(n_subagents)):
        call, record = session.call("Agent", {"description": "Try one", "prompt": name})
        work = session.turn(10, 20, isSidechain=True, agentId=name)
        (folder / f"agent-{name}.jsonl").write_text("".join(work))
        (folder / f"agent-{name}.meta.json").write_text(json.dumps({"toolUseId": call}))
        records += [record, session.result(call, 20, toolUseResult={"agentId": name})]
    (store / f"{session.id}.jsonl").write_text("".join(records))
