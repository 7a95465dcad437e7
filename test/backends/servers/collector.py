"""The OpenTelemetry Collector, read from what its file exporter writes."""

import json
from collections.abc import Iterator
from pathlib import Path

from expected import Span, compare_records, compare_spans, plain_span

from .backend import Backend, by_key

# The Collector's modules work together only at one release.
RELEASE = "v0.164.0"
MODULES = [
    "go.opentelemetry.io/collector/otelcol",
    "go.opentelemetry.io/collector/receiver/otlpreceiver",
    "github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter",
]
STATUS_ERROR = 2


class Collector(Backend):
    name = "collector"
    heading = "Collector"
    port = 4318

    def install(self) -> str:
        modules = [f"{module}@{RELEASE}" for module in MODULES]
        return self.from_go("otelcol", modules, Path(__file__).with_name("otelcol.go"))

    def differences(self, folder: Path) -> Iterator[str]:
        requests = list(map(json.loads, (folder / "received.jsonl").read_text().splitlines()))
        yield from compare_spans(list(map(read_span, flatten(requests, "Spans", "spans"))))
        yield from compare_records(list(map(read_record, flatten(requests, "Logs", "logRecords"))))


def flatten(requests: list[dict], signal: str, member: str) -> Iterator[dict]:
    for request in requests:
        for resource in request.get(f"resource{signal}", []):
            for scope in resource[f"scope{signal}"]:
                yield from scope[member]


def read_span(span: dict) -> Span:
    return plain_span(
        by_key(span["attributes"]),
        trace=span["traceId"],
        id=span["spanId"],
        parent=span.get("parentSpanId"),
        start=int(span["startTimeUnixNano"]),
        name=span["name"],
        failed=span["status"].get("code") == STATUS_ERROR,
    )


def read_record(record: dict) -> dict:
    members = {"severity": record["severityText"], "body": record["body"]["stringValue"]}
    return by_key(record["attributes"]) | members
