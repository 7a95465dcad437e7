#!/usr/bin/env python3
"""Times `export` from transcripts to the events file, beside ccusage if $CCUSAGE names it."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import transcripts

CORPUS = Path(__file__).resolve().parents[3] / "shared/corpus"
SAMPLES = {
    "Claude Code": "transcripts/claude-code/*[0-9].jsonl",
    "Codex": "transcripts/codex/*[0-9].jsonl",
    "Copilot CLI": "more/copilot/*/events.jsonl",
    "Gemini CLI": "more/gemini/*.jsonl",
    "Pi": "transcripts/pi/*[0-9].jsonl",
}
# Each is tried at a tenth of this size too.
SHAPES: list[tuple[str, Callable[[Path, int], None], int]] = [
    ("{:,} tiny transcripts", transcripts.write_tiny, 20_000),
    ("one transcript of {:,} MB", transcripts.write_long, 1_000),
    ("a session with {:,} subagents", transcripts.write_subagents, 1_000),
]
CONFIG = """\
[telemetry]
export_all = true
events_file = "{}/events.jsonl"
events_file_keep = 1
"""


@dataclass(frozen=True)
class Cost:
    seconds: float  # Of CPU time.
    mebibytes: float
    output: str


class Home:
    """A scratch home folder, with transcripts where ccusage looks for them."""

    def __init__(self, parent: str) -> None:
        self.path = Path(tempfile.mkdtemp(dir=parent))
        self.store = self.path / ".claude/projects"
        self.store.mkdir(parents=True)
        (self.path / "config.toml").write_text(CONFIG.format(self.path))

    def megabytes(self) -> float:
        return sum(path.stat().st_size for path in self.store.rglob("*.jsonl")) / 1e6

    def run(self, *command: str | Path) -> Cost:
        # A child of ours would count our memory as its own, and one of time(1) does not.
        peak = self.path / "peak"
        with subprocess.Popen(
            ["/usr/bin/time", "--format=%M", f"--output={peak}", *command],
            env={"HOME": str(self.path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"this failed: {' '.join(map(str, command))}")
        return Cost(usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1024, output)

    def export(self, cli: Path) -> Cost:
        for path in self.path.glob("events.jsonl*"):
            path.unlink()
        config = self.path / "config.toml"
        return self.run(cli, "export", "--config", config, "--stats", "json", self.store)


def n_items(cost: Cost) -> int:
    return json.loads(cost.output)["events_file"]["exported"]


def medians(trials: list[Callable[[], Cost]], n_rounds: int) -> Iterator[Cost]:
    """The trials take turns within each round, so that a noisy machine treats them alike."""
    rounds = [[trial() for trial in trials] for _ in range(n_rounds)]
    for costs in zip(*rounds, strict=True):
        seconds = statistics.median(cost.seconds for cost in costs)
        yield Cost(seconds, max(cost.mebibytes for cost in costs), costs[0].output)


def copy_samples(cli: Path, samples: list[Path], megabytes: int, scratch: str) -> Home:
    one, many = Home(scratch), Home(scratch)
    transcripts.write_copies(one.store, samples, 1)
    n_copies = max(1, round(megabytes / one.megabytes()))
    transcripts.write_copies(many.store, samples, n_copies)
    # A copy that passed for its original would be dropped, and so cost too little.
    if n_items(many.export(cli)) != n_copies * n_items(one.export(cli)):
        sys.exit(f"the copies of {samples[0].name} do not each give their own items")
    return many


def bench_agents(options: argparse.Namespace, scratch: str) -> None:
    samples = {agent: sorted(options.corpus.glob(pattern)) for agent, pattern in SAMPLES.items()}
    if not all(samples.values()):
        print(f"\nReal sessions are left out: they are not in {options.corpus}")
        return
    homes = {
        agent: copy_samples(options.cli, paths, options.megabytes, scratch)
        for agent, paths in samples.items()
    }
    trials = [lambda home=home: home.export(options.cli) for home in homes.values()]
    if ccusage := os.environ.get("CCUSAGE"):
        claude = homes["ccusage"] = homes["Claude Code"]
        trials.append(lambda: claude.run(ccusage, "claude", "daily", "--offline", "--json"))

    print(f"\n{options.megabytes} MB of real sessions, each copy with its own IDs")
    first_rate = 0.0
    for (name, home), cost in zip(homes.items(), medians(trials, options.rounds), strict=True):
        rate = home.megabytes() / cost.seconds
        first_rate = first_rate or rate
        figures = f"{rate:5.0f} MB/s {rate / first_rate:5.2f} x {cost.mebibytes:6.1f} MiB"
        if name == "ccusage":
            print(f"  {name:36}{figures}   {first_rate / rate:.2f} times our CPU")
        else:
            print(f"  {name:36}{figures} {n_items(cost):9,} items")
    if not ccusage:
        print("ccusage is left out: set CCUSAGE to its native program")


def bench_shapes(options: argparse.Namespace, scratch: str) -> None:
    print("\nMade-up Claude Code sessions at two sizes")
    for name, write, full_size in SHAPES:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            homes = {size: Home(folder) for size in (full_size // 10, full_size)}
            for size, home in homes.items():
                write(home.store, size)
            trials = [lambda home=home: home.export(options.cli) for home in homes.values()]
            for size, cost in zip(homes, medians(trials, options.rounds), strict=True):
                print(
                    f"  {name.format(size):36}{cost.seconds:6.3f} s"
                    f" {cost.seconds / n_items(cost) * 1e6:6.1f} us an item"
                    f" {cost.mebibytes:6.1f} MiB"
                )


def main() -> None:
    parts = {"agents": bench_agents, "shapes": bench_shapes}
    parser = argparse.ArgumentParser(prog="./dev bench reading", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--megabytes", type=int, default=200, help="of each agent's sessions")
    parser.add_argument("--corpus", type=Path, default=CORPUS, help="the folder of real sessions")
    parser.add_argument("--cli", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    print(f"CPU time of `export` to the events file, medians of {options.rounds} rounds")
    for name, part in parts.items():
        if options.only in (None, name):
            with tempfile.TemporaryDirectory() as scratch:
                part(options, scratch)


if __name__ == "__main__":
    main()
