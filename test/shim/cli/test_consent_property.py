#!/usr/bin/env python3
"""usage: test_consent_property.py [N_SEEDS]

Random trees, configurations and sessions in every format. Each prompt and command has a word of its
own. None that an opted-out folder taints may arrive, and all that are plainly opted in must."""

import os
import random
import re
import sys

from world import IN, OUT, Home, harness, until
from writers import STORES, WRITERS, Pi


class World:
    def __init__(self, home, rng):
        self.home, self.rng = home, rng
        self.folders = []  # each path, with the consent of the project that it really belongs to
        self.required, self.forbidden = set(), set()
        self.n_words = 0
        config = "export_all = true\n" if rng.random() < 0.5 else ""
        self.options = ["--harness", "mine"] if config else []
        for i, consent in enumerate([IN, OUT, IN, rng.choice([IN, OUT, None]), None]):
            config += self.add_project(f"p{i}", consent)
        home.configure(config + harness("last", home.folder("last"), IN, "pi"))

    def add_project(self, name, consent):
        home, rng = self.home, self.rng
        is_repository = rng.random() < 0.7
        top = home.folder(name, git=is_repository)
        link = home.folder("links") / name
        link.symlink_to(top)
        paths = [top, link]
        if is_repository or consent != IN:
            paths += [home.folder(f"{name}/src/deep"), link / "src"]
        if is_repository:
            paths += [home.worktree(name, f"trees/{name}"), home.folder(f"trees/{name}/src")]
        self.folders += [(path, consent) for path in paths]

        workdir = rng.choice([top, link, f"~/{name}/"])
        if consent == IN:
            return "".join(harness(f"{name}-{w.agent}", workdir, IN, w.agent) for w in WRITERS)
        if consent == OUT and rng.random() < 0.3:
            (top / "harness.toml").write_text("[w]\nexport_telemetry = false\n")
        elif consent == OUT:
            agent = rng.choice([None, "command", *(w.agent for w in WRITERS)])
            return harness(name, rng.choice([workdir, f"{top}/*"]), OUT, agent)
        return ""

    def place(self):
        opted_in = [folder for folder in self.folders if folder[1] == IN]
        return self.rng.choice(opted_in if self.rng.random() < 0.5 else self.folders)

    def word(self, taints, doubts):
        """`taints` are the consents that it answers for, and `doubts` those that it may."""
        self.n_words += 1
        word = f"word{self.n_words}x"
        if OUT in taints:
            self.forbidden.add(word)
        elif set(taints) | set(doubts) == {IN}:
            self.required.add(word)
        return word

    def command(self, folder, taints, doubts):
        if self.rng.random() < 0.6:
            return f"echo {self.word(taints, doubts)}"
        other, consent = self.place()
        spelling = self.rng.choice([other, os.path.relpath(other, folder.resolve())])
        word = self.word([*taints, OUT if consent == OUT else IN], doubts)
        real = other.resolve()
        return self.rng.choice(
            [
                f"cat {spelling}/{word}",
                f"for d in {real.name}; do cat {real.parent}/$d/{word}; done",
            ]
        )

    def live(self, session, place, began, doubts, n_forks=0):
        rng, visited = self.rng, [place[1]]
        for _ in range(rng.randint(1, 4)):
            taints = [*began, place[1]]
            session.turn(self.word(taints, doubts), self.command(place[0], taints, doubts))
            if session.can_delegate and rng.random() < 0.3:
                folder, consent = self.place()
                session.delegate(folder, self.command(folder, [*taints, consent], doubts + visited))
            if session.can_fork and n_forks < 2 and rng.random() < 0.3:
                there = self.place()
                self.live(
                    session.fork(there[0]), there, [*began, there[1]], doubts + visited, n_forks + 1
                )
            if session.can_move and rng.random() < 0.5:
                place = self.place()
                session.move(place[0])
                visited.append(place[1])

    def populate(self):
        for writer in WRITERS * 3:
            place = self.place()
            self.live(writer(self.home, place[0]), place, [place[1]], [])

    def arrived(self):
        return set(re.findall(r"word\d+x", self.home.text()))

    def check(self, label):
        leaked, missing = self.arrived() & self.forbidden, self.required - self.arrived()
        assert not leaked and not missing, f"{label}: leaked {leaked}, missing {missing}"
        (self.home / "events.jsonl").unlink()


def run(seed):
    home = Home()
    try:
        world = World(home, random.Random(seed))
        world.populate()
        done = home.run("export", *world.options, *STORES)
        assert done.returncode == 0, done.stderr
        world.check(f"seed {seed}, export")

        home.start("watch", "--since", "1h", *world.options)
        Pi(home, home / "last").turn("last", "last")
        home.await_bodies("last")
        until(lambda: world.required <= world.arrived(), f"the words of seed {seed}")
        home.stop()
        world.check(f"seed {seed}, watch")
        return len(world.required), len(world.forbidden)
    finally:
        home.close()


if __name__ == "__main__":
    counts = [run(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 8)]
    n_required, n_forbidden = map(sum, zip(*counts, strict=True))
    assert n_required and n_forbidden
    print(f"{n_required} words had to arrive and did; {n_forbidden} had to stay and did")
