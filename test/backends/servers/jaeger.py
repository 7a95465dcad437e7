"""Jaeger, read through the API that its web page uses."""

from collections.abc import Iterator
from pathlib import Path

from expected import Span, compare_spans, plain_span

from .backend import Backend, fetch_json

MODULE = "github.com/jaegertracing/jaeger"
QUERY_PORT = 16686


class Jaeger(Backend):
    name = "jaeger"
    heading = "Jaeger"
    port = 4318

    def install(self) -> str:
        # The module's last v1 tags also hold Jaeger 2, whose own tags Go cannot fetch.
        return self.from_go("jaeger", [f"{MODULE}@latest"], f"{MODULE}/cmd/jaeger")

    def differences(self, folder: Path) -> Iterator[str]:
        traces = fetch_json(QUERY_PORT, "/api/traces?service=harness")["data"]
        yield from compare_spans([read_span(span) for trace in traces for span in trace["spans"]])


def read_span(span: dict) -> Span:
    tags = {tag["key"]: tag["value"] for tag in span["tags"]}
    parents = (link["spanID"] for link in span["references"] if link["refType"] == "CHILD_OF")
    return plain_span(
        tags,
        trace=span["traceID"],
        id=span["spanID"],
        parent=next(parents, None),
        start=span["startTime"],
        name=span["operationName"],
        failed=tags.get("error", False),
    )
