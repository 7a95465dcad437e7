"""MLflow, read through its REST API."""

import json
from collections.abc import Iterator
from pathlib import Path

from expected import ROWS, Span, compare, compare_spans

from .backend import Backend, by_key, fetch_json

API = "/api/3.0/mlflow/traces"
EXPERIMENT = {"type": "MLFLOW_EXPERIMENT", "mlflow_experiment": {"experiment_id": "0"}}
KINDS = {"AGENT": "agent", "TOOL": "tool", "CHAT_MODEL": "model"}


class MLflow(Backend):
    name = "mlflow"
    heading = "MLflow"
    port = 5000

    def install(self) -> str:
        return self.from_pypi("mlflow")

    def differences(self, folder: Path) -> Iterator[str]:
        traces = fetch_json(self.port, f"{API}/search", {"locations": [EXPERIMENT]})
        rows, spans = [], []
        for trace in sorted(traces.get("traces", []), key=lambda trace: trace["request_time"]):
            metadata = trace["trace_metadata"]
            session = metadata.get("mlflow.trace.session")
            usage = json.loads(metadata.get("mlflow.trace.tokenUsage", "{}"))
            rows.append((session, json.loads(trace.get("request_preview", "null")), *tokens(usage)))
            whole = fetch_json(self.port, f"{API}/get?trace_id={trace['trace_id']}")["trace"]
            spans += [read_span(span, session) for span in whole["spans"]]
        yield from compare_spans(spans)
        yield from compare("rows", ROWS, rows)


def tokens(usage: dict) -> tuple[int | None, int | None]:
    return usage.get("input_tokens"), usage.get("output_tokens")


def read_span(span: dict, session: str | None) -> Span:
    attributes = by_key(span["attributes"])
    return Span(
        trace=span["trace_id"],
        id=span["span_id"],
        parent=span.get("parent_span_id"),
        start=span["start_time_unix_nano"],
        name=span["name"],
        kind=KINDS.get(attributes.get("mlflow.spanType")),
        session=session,
        input=attributes.get("mlflow.spanInputs"),
        tokens=tokens(by_key(attributes.get("mlflow.chat.tokenUsage", {}).get("values", []))),
        failed=span["status"].get("code") == "STATUS_CODE_ERROR",
    )
