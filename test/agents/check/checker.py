"""Holds `export` and `watch` to a scenario whose transcripts are in a sandbox."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from drivers.driver import Driver
from sandbox import Sandbox
from script import Scenario
from waiting import Stuck, until

from .compare import Comparison
from .exporter import Exporter, exporter
from .invariants import violations
from .signals import Signals
from .truth import Facts, Item, Truth

# `watch` has this many seconds to catch up. It is waited out only when something is missing.
CATCH_UP = 20


@dataclass
class Checker:
    cli: Path
    driver: Driver
    scenario: Scenario
    sandbox: Sandbox

    def watch(self, *options: str) -> contextlib.AbstractContextManager[Exporter]:
        return exporter(self.cli, self.driver.agent, self.sandbox, ["watch", *options])

    def check(self, version: str, model: str, watch: Exporter) -> dict[str, list[str]]:
        """Returns each command's differences from the script. It stops `watch`."""
        facts = Facts(version, model, self.sandbox.revision)
        results = {}
        for kind in self.scenario.inputs:
            truth = Truth(self.scenario, self.driver.formats[kind], facts).items
            results |= self.check_store(truth, watch) if kind == "store" else self.check_pipe(truth)
        return results

    def check_pipe(self, truth: list[Item]) -> dict[str, list[str]]:
        with (
            (self.sandbox.root / "stdout.jsonl").open() as stream,
            exporter(self.cli, self.driver.agent, self.sandbox, ["export"], stream) as export,
        ):
            return {"export from a pipe": judge(export, truth)}

    def check_store(self, truth: list[Item], watch: Exporter) -> dict[str, list[str]]:
        for item in truth:
            item.attributes |= {"harness.name": "shop", "agent.adapter": self.driver.agent}
        stores = [self.sandbox.home / store for store in self.driver.stores]
        in_use = {folder for path in self.driver.files(self.sandbox) for folder in path.parents}
        arguments = ["export", *(str(store) for store in stores if store in in_use)]
        with exporter(self.cli, self.driver.agent, self.sandbox, arguments) as export:
            results = {"export": judge(export, truth)}

        # What `export` does not find either is not worth waiting for.
        n_lost = len(Comparison(truth, export.signals).missing())

        def has_caught_up() -> bool:
            return len(Comparison(truth, watch.signals).missing()) <= n_lost

        with contextlib.suppress(Stuck):
            until(lambda: has_caught_up() or not watch.is_running(), "watch", CATCH_UP)
        watch.process.terminate()
        results["watch"] = judge(watch, truth)
        if n_others := len(ids(watch.signals) - ids(export.signals)):
            results["watch"].append(f"{n_others} items have IDs that export does not give")
        return results


def judge(run: Exporter, truth: list[Item]) -> list[str]:
    return [*run.finish(), *violations(run.signals), *Comparison(truth, run.signals).differences()]


def ids(signals: Signals) -> set[str]:
    return {line["agent.item.id"] for line in signals.lines()}
