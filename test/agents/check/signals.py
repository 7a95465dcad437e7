"""What arrived: the events file's lines, and the log records and spans that a receiver took."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model.reply import Json

STATUS_ERROR = 2


@dataclass
class Span:
    id: str
    trace: str
    parent: str
    name: str
    seconds: float
    failed: bool
    attributes: Json


class Signals:
    def __init__(self, events_file: Path) -> None:
        self.events_file = events_file
        self.requests: dict[str, list[bytes]] = {"/v1/logs": [], "/v1/traces": []}

    def receive(self, path: str, body: bytes) -> tuple[int, str, bytes]:
        self.requests[path].append(body)
        return 200, "application/json", b"{}"

    def raw(self) -> dict[str, bytes]:
        return {
            "the events file": self.events_file.read_bytes() if self.events_file.exists() else b"",
            "logs": b"\n".join(self.requests["/v1/logs"]),
            "traces": b"\n".join(self.requests["/v1/traces"]),
        }

    def lines(self) -> list[Json]:
        return [json.loads(line) for line in self.raw()["the events file"].split(b"\n")[:-1]]

    def log_records(self) -> list[Json]:
        """Each one's attributes."""
        records = self.records("/v1/logs", "resourceLogs", "scopeLogs", "logRecords")
        return [attributes_of(record) for record in records]

    def spans(self) -> list[Span]:
        return [
            Span(
                span["spanId"],
                span["traceId"],
                span.get("parentSpanId", ""),
                span["name"],
                (int(span["endTimeUnixNano"]) - int(span["startTimeUnixNano"])) / 1e9,
                span.get("status", {}).get("code") == STATUS_ERROR,
                attributes_of(span),
            )
            for span in self.records("/v1/traces", "resourceSpans", "scopeSpans", "spans")
        ]

    def records(self, path: str, resources: str, scopes: str, records: str) -> Iterator[Json]:
        for request in map(json.loads, self.requests[path]):
            for resource in request[resources]:
                for scope in resource[scopes]:
                    yield from scope[records]


def attributes_of(record: Json) -> Json:
    return {entry["key"]: value_of(entry["value"]) for entry in record.get("attributes", [])}


def value_of(value: Json) -> Any:
    ((kind, content),) = value.items()
    if kind == "arrayValue":
        return [value_of(element) for element in content["values"]]
    return int(content) if kind == "intValue" else content
