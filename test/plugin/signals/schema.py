#!/usr/bin/env python3
"""schema.py CLI SHARED_DIR: OTLP's own schema reads both protocols' requests as the same data.

It needs the opentelemetry-proto package.
"""

import base64
import gzip
import json
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

try:
    from google.protobuf import json_format
    from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
    from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
except ImportError:
    print("skipped: opentelemetry-proto is not installed")
    sys.exit(77)

STARTED_AT = time.time_ns()
SIGNALS = {
    "/v1/logs": (ExportLogsServiceRequest, "resource_logs", "scope_logs", "log_records"),
    "/v1/traces": (ExportTraceServiceRequest, "resource_spans", "scope_spans", "spans"),
}


class Collector(BaseHTTPRequestHandler):
    def do_POST(self):
        body = gzip.decompress(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Content-Type"], body))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


def ids_as_base64(fields):
    """OTLP writes IDs in hex, where protobuf's own JSON mapping has base64."""
    for key in fields.keys() & {"traceId", "spanId", "parentSpanId"}:
        fields[key] = base64.b64encode(bytes.fromhex(fields[key])).decode()
    return fields


def decode(request, content_type, body):
    if content_type == "application/json":
        return json_format.ParseDict(json.loads(body, object_hook=ids_as_base64), request)
    request.ParseFromString(body)
    request.DiscardUnknownFields()
    assert request.ByteSize() == len(body), "a field is unknown, or longer than it need be"
    return request


def forget_the_clock(unit):
    for field, value in unit.ListFields():
        if field.name.endswith("time_unix_nano") and STARTED_AT < value < time.time_ns():
            setattr(unit, field.name, 1)
    return unit


def export(cli, stream, protocol, style):
    """Returns each signal's units, with the resource and scope of each."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Collector)
    server.requests = []
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    with tempfile.TemporaryDirectory() as home:
        config = Path(home, "harness.toml")
        config.write_text(
            "[telemetry]\nlogs = true\ntraces = true\nexport_all = true\ncompression = 'gzip'\n"
            f"endpoint = 'http://127.0.0.1:{server.server_port}'\n"
            f"protocol = 'http/{protocol}'\ntrace_style = '{style}'\n"
        )
        command = [cli, "export", "--config", config]
        run = subprocess.run(
            command, input=stream, env={"HOME": home}, capture_output=True, check=False
        )
    server.shutdown()
    assert run.returncode == 0, run.stderr

    units = {path: [] for path in SIGNALS}
    for path, content_type, body in server.requests:
        assert content_type.endswith(protocol)
        message, resources, scopes, name = SIGNALS[path]
        [resource] = getattr(decode(message(), content_type, body), resources)
        [scope] = getattr(resource, scopes)
        units[path] += [
            (forget_the_clock(unit), resource.resource, scope.scope)
            for unit in getattr(scope, name)
        ]
    return units


def made_up_stream():
    """Every kind of value, and lengths on both sides of where a length takes another byte."""
    parent = f"00-{'1' * 32}-{'2' * 16}-01"
    session = {"key": "k", "id": "s", "harness": "codex", "model": "m", "traceparent": parent}
    lines = [
        {"kind": "session", "session": session},
        {"kind": "mark", "mark": {"type": "user-message", "note": 'é\n"', "key": "turn"}},
    ]
    for seq in range(300):
        call = {
            "seq": seq,
            "ts": "2026-01-01T00:00:00Z",
            "tool": "Bash",
            "summary": "x " * seq,
            "isError": seq % 2 == 1,
            "targets": [{"path": "a/" * seq}] * (seq % 33),
            "key": str(seq),
            "turnKey": "turn",
            "attributes": {"count": -(seq**7), "zero": 0, "empty": "", "y" * seq: "z" * seq},
        }
        lines.append({"kind": "event", "event": call})
    return "\n".join(map(json.dumps, lines)).encode()


def main():
    cli, shared = sys.argv[1:]
    corpus = Path(shared, "corpus/items.jsonl")
    for stream in [made_up_stream(), *([corpus.read_bytes()] if corpus.exists() else [])]:
        for style in ["session", "genai"]:
            as_json = export(cli, stream, "json", style)
            as_protobuf = export(cli, stream, "protobuf", style)
            for path in SIGNALS:
                assert len(as_json[path]) >= 300
                for expected, found in zip(as_json[path], as_protobuf[path], strict=True):
                    assert expected == found, f"JSON:\n{expected}\nprotobuf:\n{found}"
                print(f"{style} {path}: {len(as_json[path])} are the same")


if __name__ == "__main__":
    main()
