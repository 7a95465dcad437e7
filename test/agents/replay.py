#!/usr/bin/env python3
"""Checks `export` and `watch` on one agent's recordings. It needs no agent."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import recording
from check.checker import Checker
from check.report import Report
from drivers import DRIVERS
from sandbox import Sandbox
from scenarios import scenarios_of

A_CENTURY = "876000h"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the harness-telemetry to check")
    parser.add_argument("agent", choices=DRIVERS)
    parser.add_argument("scenario", nargs="*")
    parser.add_argument("--keep", action="store_true", help="keep each scenario's scratch folder")
    options = parser.parse_args()
    driver = DRIVERS[options.agent]
    scenarios = scenarios_of(driver)
    names = options.scenario or list(scenarios)
    if not set(names) <= scenarios.keys():
        parser.error(f"{driver.name} has these scenarios: {', '.join(scenarios)}")

    def replay(name: str) -> dict[str, list[str]]:
        with Sandbox(scenarios[name], options.keep) as sandbox:
            about = recording.restore(driver, name, sandbox)
            checker = Checker(options.cli.resolve(), driver, scenarios[name], sandbox)
            with checker.watch("--since", A_CENTURY) as watch:
                watch.wait_until_watching()
                return checker.check(about["version"], about["model"], watch)

    report = Report()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, results in zip(names, pool.map(replay, names), strict=True):
            report.add(f"{driver.name} {name}", results)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
