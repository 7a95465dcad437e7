#!/usr/bin/env python3
"""Follows each recipe of docs/backends.md with the real backend, and reads the sample back."""

import argparse
import contextlib
import ipaddress
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import page
import sample
import sandbox
from check.report import Report
from servers import BACKENDS
from servers.backend import Backend
from waiting import Stuck, until

START_SECONDS = 600


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev backends", description=__doc__)
    parser.add_argument("backend", nargs="?", choices=BACKENDS)
    parser.add_argument("--cli", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--installed", nargs="*", help=argparse.SUPPRESS)
    return parser.parse_args()


def install(backends: list[Backend]) -> Iterator[str]:
    """Gives NAME=VERSION for each that installs."""
    for backend in backends:
        print(f"Installing {backend.name}", flush=True)
        try:
            yield f"{backend.name}={backend.install()}"
        except (OSError, subprocess.CalledProcessError) as error:
            print(error, file=sys.stderr)


def listeners() -> list[tuple[str, int]]:
    lines = subprocess.check_output(["ss", "-Hltn"], text=True).splitlines()
    addresses = (line.split()[3].rpartition(":") for line in lines)
    return [(host.strip("[]"), int(port)) for host, _, port in addresses]


@contextlib.contextmanager
def running(backend: Backend, script: str, folder: Path) -> Iterator[None]:
    def has_started() -> bool:
        time.sleep(0.5)
        if server.poll() is not None:
            raise Stuck(f"the recipe ended early:\n{log.read_text()}")
        return any(port == backend.port for _, port in listeners())

    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            ["bash", "-ec", script],
            cwd=folder,
            env={"HOME": str(folder), "PATH": f"{backend.prefix}/bin:/usr/bin:/bin"},
            stdout=output,
            stderr=output,
            process_group=0,
        )
    try:
        until(has_started, f"port {backend.port}", START_SECONDS)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def read_back(backend: Backend, folder: Path) -> list[str]:
    """Backends answer before they store, so only differences that last are real."""
    differences = []

    def agrees() -> bool:
        time.sleep(0.5)
        try:
            differences[:] = backend.differences(folder)
        except (OSError, ValueError) as error:
            differences[:] = [str(error)]
        return not differences

    with contextlib.suppress(Stuck):
        until(agrees, "the sample")
    return differences


def follow_recipe(backend: Backend, cli: Path, folder: Path) -> dict[str, list[str]]:
    recipe = page.blocks(backend.heading)
    if "yaml" in recipe:
        (folder / f"{backend.name}.yaml").write_text(recipe["yaml"])
    try:
        with running(backend, recipe["sh"], folder):
            export = sample.export(cli, folder, recipe["toml"], {"HOME": str(folder)})
            if export.returncode:
                return {"export": [export.stderr]}
            return {
                "read back": read_back(backend, folder),
                "open beyond loopback": [
                    f"{host}:{port}"
                    for host, port in listeners()
                    if host == "*" or not ipaddress.ip_address(host).is_loopback
                ],
            }
    except Stuck as error:
        return {"start": [str(error)]}


def main() -> int:
    options = parse_arguments()
    backends = [BACKENDS[options.backend]] if options.backend else list(BACKENDS.values())
    # With a network of its own, a recipe finds its usual ports free and can reach nothing else.
    if options.installed is None:
        sandbox.restart_isolated("--installed", *install(backends))
    sandbox.set_up_namespaces()

    report = Report()
    versions = dict(entry.split("=") for entry in options.installed)
    for backend in backends:
        if backend.name not in versions:
            report.add(backend.name, {"install": ["it would not install"]})
            continue
        with tempfile.TemporaryDirectory() as folder:
            results = follow_recipe(backend, options.cli.resolve(), Path(folder))
        report.add(f"{backend.name} {versions[backend.name]}", results)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
