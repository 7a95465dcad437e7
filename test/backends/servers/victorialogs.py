"""VictoriaLogs, read with LogsQL."""

import json
from collections.abc import Iterator
from pathlib import Path

from expected import compare_records

from .backend import Backend, fetch

MODULE = "github.com/VictoriaMetrics/VictoriaLogs"


class VictoriaLogs(Backend):
    name = "victorialogs"
    heading = "VictoriaLogs"
    port = 9428

    def install(self) -> str:
        return self.from_go("victoria-logs", [f"{MODULE}@latest"], f"{MODULE}/app/victoria-logs")

    def differences(self, folder: Path) -> Iterator[str]:
        rows = map(json.loads, fetch(self.port, "/select/logsql/query?query=*").splitlines())
        yield from compare_records(
            [row | {"severity": row.get("severity_text"), "body": row["_msg"]} for row in rows]
        )
