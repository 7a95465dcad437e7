#!/usr/bin/env python3
"""usage: watch.py CLI [SCALE]

Measures `watch`, a live pipe and consent at the usual size, or at SCALE times it."""

import gc
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "shim/cli"))

from world import OUT, Collector, Home, harness, until
from writers import Claude

ALL = "export_all = true\nevents_file_max_mb = 10240\n"
WATCH = ["watch", "--harness", "mine"]
ITEMS_A_TURN = 5
PATIENCE = 900


def proc(home: Home, name: str) -> str:
    return Path(f"/proc/{home.process.pid}/{name}").read_text()


def field(text: str, name: str) -> int:
    return int(text.split(f"{name}:")[1].split()[0])


def of_threads(home: Home, name: str, read: Callable[[str], int]) -> int:
    threads = Path(f"/proc/{home.process.pid}/task").iterdir()
    return sum(read((thread / name).read_text()) for thread in threads)


def cpu(home: Home) -> float:
    return of_threads(home, "schedstat", lambda text: int(text.split()[0])) / 1e9


def switches(home: Home) -> int:
    return of_threads(home, "status", lambda text: field(text, "\nvoluntary_ctxt_switches"))


def peak(home: Home) -> str:
    return f"{field(proc(home, 'status'), 'VmHWM') / 1024:.0f} MiB"


def settle(home: Home) -> None:
    """Waits for a second in which it uses no CPU."""
    before = -1.0
    while cpu(home) != before:
        before = cpu(home)
        time.sleep(1.2)


@contextmanager
def scratch(config: str = ALL) -> Iterator[Home]:
    home = Home()
    home.configure(config)
    try:
        yield home
    finally:
        home.close()


def start(home: Home, label: str) -> None:
    began = time.monotonic()
    home.start(*WATCH)
    print(
        f"{label}: ready in {time.monotonic() - began:.2f} s, {cpu(home):.2f} s CPU, {peak(home)}"
    )


def many_files(n: int) -> None:
    with scratch() as home:
        for i in range(n):
            session = Claude(home, home.path)
            session.path = home / f".claude/projects/{i // 10}/{session.id}.jsonl"
            session.prompt("go")
        start(home, f"{n:,} files, first start")
        home.stop()
        start(home, f"{n:,} files, restart")
        settle(home)
        before = switches(home), field(proc(home, "io"), "syscw")
        time.sleep(5)
        wakes, writes = switches(home) - before[0], field(proc(home, "io"), "syscw") - before[1]
        print(f"idle for 5 s: {wakes} wake-ups, {writes} writes; {len(home.events())} sent again")
        used = cpu(home)
        shutil.rmtree(home / ".claude/projects")
        settle(home)
        print(f"deleting the store: {cpu(home) - used:.2f} s of CPU")
        home.stop()


def active_sessions(n: int, n_turns: int) -> None:
    with scratch() as home:
        home.start(*WATCH)
        sessions = [Claude(home, home.path) for _ in range(n)]
        for i in range(n_turns):
            sessions[i % n].turn("go", "make")
            sessions[i % n].records.clear()
        settle(home)
        per_item = cpu(home) * 1e6 / (n_turns * ITEMS_A_TURN)
        print(f"{n:,} active sessions: {per_item:.1f} us of CPU an item, {peak(home)}")
        assert home.stop()["events_file"]["exported"] == n_turns * ITEMS_A_TURN


def write_day(home: Home, n_turns: int) -> None:
    for _ in range(n_turns // 100):
        session = Claude(home, home.folder("shop"))
        for i in range(100):
            session.turn("go", f"cat src/{i}.c ../other/{i}.c")


def catch_up(n_turns: int) -> None:
    with scratch() as home, Collector() as collector:
        home.configure(ALL, collector, events=None)
        collector.status = {"logs": 503, "traces": 503}
        home.start(*WATCH)
        write_day(home, n_turns)
        n_items, used, held = n_turns * ITEMS_A_TURN, cpu(home), peak(home)
        collector.status = {"logs": 200, "traces": 200}
        home.reload()
        until(lambda: len(collector.got["logs"]) == n_items, "the backlog", PATIENCE)
        settle(home)
        print(
            f"a backlog of {n_items:,} items: {held} in the outage; "
            f"caught up in {cpu(home) - used:.2f} s of CPU, {peak(home)}"
        )
        home.stop()


def burst(n_items: int, delay: float) -> None:
    """Writes to `export --live` at full speed, while each request takes `delay` seconds."""
    with scratch() as home, Collector() as collector:
        home.configure(ALL + ("shutdown_timeout = '1s'" if delay else ""), collector, events=None)
        collector.before_answer = lambda: time.sleep(delay)
        home.start("export", "--live", ready="INFO ready", stdin=subprocess.PIPE)
        lines = [{"kind": "session", "name": "worker", "session": {"key": "k"}}]
        lines += [{"kind": "mark", "mark": {"seq": i, "type": "m"}} for i in range(n_items)]
        longest = 0.0
        for line in lines:
            data, began = json.dumps(line).encode() + b"\n", time.monotonic()
            os.write(home.process.stdin.fileno(), data)
            longest = max(longest, time.monotonic() - began)
        if not delay:
            settle(home)
        began = time.monotonic()
        home.process.stdin.close()
        home.process.wait()
        print(
            f"a burst of {n_items:,} items, {delay} s a request: {len(collector.got['logs']):,} "
            f"arrived; longest write {longest * 1000:.0f} ms; "
            f"closed in {time.monotonic() - began:.2f} s"
        )


def opt_outs(n: int) -> None:
    with scratch() as home:
        write_day(home, 4000)
        for count in 0, n:
            config = (
                harness(f"h{i}", home.folder(f"closed/{i}", git=True), OUT) for i in range(count)
            )
            home.configure(ALL + "".join(config))
            before = os.times()
            home.run("export", ".claude")
            print(
                f"export of 20,000 items with {count:,} opt-outs: "
                f"{sum(os.times()[2:4]) - sum(before[2:4]):.2f} s of CPU"
            )


if __name__ == "__main__":
    os.environ["CLI"] = os.path.abspath(sys.argv[1])
    gc.disable()  # Its pauses would count as the time of a write.
    scale = int(sys.argv[2]) if sys.argv[2:] else 1
    many_files(20_000 * scale)
    for n_sessions in 300 * scale, 3000 * scale:
        active_sessions(n_sessions, 9000 * scale)
    catch_up(10_000 * scale)
    burst(100_000 * scale, 0)
    burst(8000 * scale, 1.5)
    opt_outs(1000 * scale)
