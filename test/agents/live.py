#!/usr/bin/env python3
"""Runs real agents against a scripted model, and compares what is exported with the script."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import recording
import sandbox
import user
from check.checker import Checker
from check.report import Report
from drivers import DRIVERS
from drivers.driver import Driver
from loopback import Server
from model.server import Model
from scenarios import scenarios_of
from script import Scenario
from waiting import Stuck


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev agents", description=__doc__)
    parser.add_argument("agent", nargs="?", choices=DRIVERS)
    parser.add_argument("scenario", nargs="?")
    parser.add_argument("--record", action="store_true", help="also renew the recordings")
    parser.add_argument("--keep", action="store_true", help="keep each scenario's scratch folder")
    parser.add_argument("--cli", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.scenario and options.scenario not in (known := scenarios_of(DRIVERS[options.agent])):
        parser.error(f"{options.agent} has these scenarios: {', '.join(known)}")
    return options


def version_of(driver: Driver) -> str:
    with sandbox.Sandbox(Scenario([])) as box:
        command = [*driver.program(), "--version"]
        output = subprocess.check_output(command, env=box.environment, text=True)
    return re.search(r"\d+\.\d+\.\d+", output).group()


def run(
    options: argparse.Namespace, driver: Driver, version: str, name: str, scenario: Scenario
) -> dict[str, list[str]]:
    with sandbox.Sandbox(scenario, options.keep) as box:
        model = Model(scenario, str(box.root), driver.asides)
        checker = Checker(options.cli.resolve(), driver, scenario, box)
        with checker.watch() as watch, Server(model.respond) as server:
            try:
                watch.wait_until_watching()
                driver.configure(box, scenario, server.url)
                user.play(driver, scenario, box, model)
            except Stuck as error:
                return {"the run": [str(error)]}
            results = checker.check(version, model.name, watch)
        if options.record:
            recording.save(driver, name, scenario, box, {"version": version, "model": model.name})
        return results


def main() -> int:
    options = parse_arguments()
    drivers = [DRIVERS[options.agent]] if options.agent else list(DRIVERS.values())
    if not options.isolated:
        for driver in drivers:
            print(f"Installing the newest {driver.name}", flush=True)
            driver.install()
        sandbox.restart_isolated("--isolated")
    sandbox.set_up_namespaces()

    report = Report()
    versions = {driver.name: version_of(driver) for driver in drivers}
    for driver in drivers:
        for name, scenario in scenarios_of(driver).items():
            if options.scenario in (None, name):
                results = run(options, driver, versions[driver.name], name, scenario)
                report.add(f"{driver.name} {name}", results)
        for name, reason in () if options.scenario else driver.cannot.items():
            report.skip(f"{driver.name} {name}", reason)
    print(", ".join(f"{name} {version}" for name, version in versions.items()))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
