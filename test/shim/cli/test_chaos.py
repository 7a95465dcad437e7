#!/usr/bin/env python3
"""usage: test_chaos.py [N_KILLS]

Agents write while files move, the collector flaps, the disk fills and `watch` is stopped or killed.
In the end each destination must hold the IDs that one `export` gives."""

import random
import resource
import shutil
import sys
import time

from world import Collector, Home, until
from writers import Claude, Codex, Pi

CONFIG = "export_all = true\nqueue_size = 32\nbatch_size = 8\nevents_file_max_mb = 1000\n"
WATCH = ["watch", "--harness", "mine"]
NO_LIMIT = resource.RLIM_INFINITY


class Chaos:
    def __init__(self, home, collector, seed):
        self.home, self.collector, self.rng = home, collector, random.Random(seed)
        self.sessions = []
        self.calls = {}
        self.n_moves = 0

    def write(self):
        rng = self.rng
        if not self.sessions or rng.random() < 0.1:
            self.sessions.append(rng.choice([Claude, Claude, Codex, Pi])(self.home, self.home.path))
        session = rng.choice(self.sessions[-12:])
        if session in self.calls:
            self.close_turn(session)
        elif isinstance(session, Claude) and rng.random() < 0.5:
            session.prompt("go")
            self.calls[session] = session.call("Bash", command="make")
        else:
            for _ in range(rng.choice([1, 1, 1, 12])):
                session.turn("go", "make")

    def close_turn(self, session):
        session.result(self.calls.pop(session))
        session.answer()

    def move(self):
        session = self.rng.choice(self.sessions[-12:])
        if not session.records:
            return
        self.n_moves += 1
        old = session.path
        session.path = self.home.folder(old.parent.with_name(f"m{self.n_moves}")) / old.name
        if self.rng.random() < 0.5:
            old.rename(session.path)
        else:
            shutil.copy(old, session.path)
            old.unlink()

    def flap(self):
        status = self.rng.choice([200, 200, 200, 401, 503])
        self.collector.status[self.rng.choice(["logs", "traces"])] = status

    def limit_disk(self, limit):
        resource.prlimit(self.home.process.pid, resource.RLIMIT_FSIZE, (limit, NO_LIMIT))

    def fill_disk(self):
        self.limit_disk(self.rng.choice([4096, NO_LIMIT]))

    def one_life(self, kills):
        self.home.start(
            *WATCH, ready="INFO watching" if not kills or self.rng.random() < 0.8 else None
        )
        for act in self.rng.choices(
            [self.write, self.move, self.flap, self.fill_disk], [8, 2, 2, 1], k=8
        ):
            act()
            time.sleep(self.rng.random() * 0.01)
        if kills:
            self.home.process.kill()
            self.home.process.wait()
        else:
            self.limit_disk(NO_LIMIT)
            self.home.stop()


def arrived(home, collector):
    lines = [event["agent.item.id"] for event in home.events()]
    return {"events_file": lines, "logs": collector.ids("logs"), "traces": collector.ids("traces")}


def await_all(expected, home, collector):
    """Waits for as long as the missing items grow fewer. Counting them holds the collector up."""

    def n_missing():
        began = time.monotonic()
        n = sum(len(expected[name] - set(ids)) for name, ids in arrived(home, collector).items())
        time.sleep(time.monotonic() - began)
        return n

    while before := n_missing():
        until(lambda before=before: n_missing() < before, f"{before} items")


def run(seed, n_lives, kills):
    home = Home()
    try:
        with Collector() as collector, Collector() as reference:
            home.configure(CONFIG, collector)
            home.start(*WATCH)
            home.stop()
            chaos = Chaos(home, collector, seed)
            chaos.write()
            for _ in range(n_lives):
                chaos.one_life(kills)
            for session in list(chaos.calls):
                chaos.close_turn(session)

            home.configure("export_all = true", reference, "reference.jsonl")
            home.run(
                "export",
                "--harness",
                "mine",
                *{s.path.relative_to(home.path).parts[0] for s in chaos.sessions},
            )
            expected = {"logs": set(reference.ids("logs")), "traces": set(reference.ids("traces"))}
            expected["events_file"] = {
                event["agent.item.id"] for event in home.events("reference.jsonl")
            }

            collector.status = {"logs": 200, "traces": 200}
            home.configure(CONFIG, collector)
            home.start(*WATCH)
            await_all(expected, home, collector)
            home.stop()
            for name, ids in arrived(home, collector).items():
                n_repeats = len(ids) - len(set(ids))
                print(
                    f"{n_lives} {'kills' if kills else 'stops'}: "
                    f"{name} has {len(set(ids))} IDs, {n_repeats} repeats"
                )
                assert ids and set(ids) == expected[name], name
                assert kills or not n_repeats, name
    finally:
        home.close()


if __name__ == "__main__":
    run(1, 20, kills=False)
    run(2, int(sys.argv[1]) if sys.argv[1:] else 20, kills=True)
