"""One run of harness-telemetry, with all three signals going to places of its own."""

import contextlib
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from loopback import Server
from sandbox import Sandbox
from waiting import DEADLINE, until

from .signals import Signals

# export_all and --harness let out all that no rule withholds, so that a leak shows.
CONFIG = """\
[telemetry]
logs = true
traces = true
endpoint = "{url}"
events_file = "{events_file}"
batch_interval = "10ms"
export_all = true

[harness.shop]
harness = "{agent}"
workdir = "~/shop"
export_telemetry = true
"""
OPT_OUT = """
[harness.payroll]
harness = "{agent}"
workdir = "~/payroll"
export_telemetry = false
"""


class Exporter:
    def __init__(self, process: subprocess.Popen, log: Path, signals: Signals) -> None:
        self.process = process
        self.log = log
        self.signals = signals

    def wait_until_watching(self) -> None:
        until(lambda: "watching" in self.log.read_text() or not self.is_running(), "watch to start")

    def is_running(self) -> bool:
        return self.process.poll() is None

    def finish(self) -> Iterator[str]:
        if status := self.process.wait(DEADLINE):
            lines = self.log.read_text().splitlines()
            complaints = [line for line in lines if not line.startswith("INFO ")]
            yield "\n".join([f"exit status {status}", *complaints])


@contextlib.contextmanager
def exporter(
    cli: Path, agent: str, sandbox: Sandbox, arguments: list[str], stream: IO | None = None
) -> Iterator[Exporter]:
    folder = sandbox.root / ("stream" if stream else arguments[0])
    folder.mkdir()
    signals = Signals(folder / "events.jsonl")
    # A stream need not name its folder, and is then withheld while any folder opts out.
    config = CONFIG if stream else CONFIG + OPT_OUT
    sanitizers = {name: value for name, value in os.environ.items() if "SAN_" in name}

    with Server(signals.receive) as receiver, (folder / "log.txt").open("w") as log:
        (folder / "config.toml").write_text(
            config.format(url=receiver.url, events_file=signals.events_file, agent=agent)
        )
        process = subprocess.Popen(
            [cli, *arguments, "--config", folder / "config.toml", "--harness", "unclaimed"],
            cwd=sandbox.home / "shop",
            env=sandbox.environment | sanitizers | {"XDG_STATE_HOME": str(folder / "state")},
            stdin=stream or subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        try:
            yield Exporter(process, Path(log.name), signals)
        finally:
            process.kill()
            process.wait()
