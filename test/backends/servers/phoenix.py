"""Arize Phoenix, read through its REST API."""

from collections.abc import Iterator
from pathlib import Path

from expected import ROWS, Span, compare, compare_spans

from .backend import Backend, fetch_json

KINDS = {"AGENT": "agent", "TOOL": "tool", "LLM": "model"}


class Phoenix(Backend):
    name = "phoenix"
    heading = "Phoenix"
    port = 6006

    def install(self) -> str:
        return self.from_pypi("arize-phoenix")

    def query(self, what: str) -> list[dict]:
        return fetch_json(self.port, f"/v1/projects/default/{what}")["data"]

    def differences(self, folder: Path) -> Iterator[str]:
        sessions = {
            trace["trace_id"]: session["session_id"]
            for session in self.query("sessions")
            for trace in session["traces"]
        }
        spans = [read_span(span, sessions) for span in self.query("spans")]
        yield from compare_spans(spans)

        prompts = {span.trace: span.input for span in spans if not span.parent}
        rows = [
            (
                sessions.get(trace["trace_id"]),
                prompts.get(trace["trace_id"]),
                trace["token_count_prompt"],
                trace["token_count_completion"],
            )
            for trace in sorted(self.query("traces"), key=lambda trace: trace["start_time"])
        ]
        yield from compare("rows", ROWS, rows)


def read_span(span: dict, sessions: dict[str, str]) -> Span:
    attributes = span["attributes"]
    return Span(
        trace=span["context"]["trace_id"],
        id=span["context"]["span_id"],
        parent=span["parent_id"],
        start=span["start_time"],
        name=span["name"],
        kind=KINDS.get(span["span_kind"]),
        session=sessions.get(span["context"]["trace_id"]),
        input=attributes.get("input.value"),
        tokens=tuple(attributes.get(f"llm.token_count.{way}") for way in ("prompt", "completion")),
        failed=span["status_code"] == "ERROR",
    )
