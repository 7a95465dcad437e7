"""Saves a scenario's transcripts in the repository, and puts them back in a sandbox."""

import contextlib
import json
import os
import shutil
import sqlite3
import time
from pathlib import Path

import install
import prose
from drivers.driver import Driver
from sandbox import Sandbox
from script import Scenario

RECORDINGS = Path(__file__).parent / "recordings"
ABOUT = "about.json"


def save(
    driver: Driver, name: str, scenario: Scenario, sandbox: Sandbox, about: dict[str, str]
) -> None:
    paths = driver.files(sandbox) if "store" in scenario.inputs else []
    if "stream" in scenario.inputs:
        paths.append(sandbox.root / "stdout.jsonl")

    files = {ABOUT: json.dumps(about) + "\n"}
    for path in paths:
        relative = sandbox.abbreviate(str(path.relative_to(sandbox.root)))
        if path.suffix == ".db":
            files[f"{relative}.sql"] = sandbox.abbreviate(dump(path, driver))
        elif path.suffix == ".jsonl":
            files[relative] = cut_down(driver, scenario, sandbox.abbreviate(path.read_text()))
        else:
            files[relative] = sandbox.abbreviate(path.read_text())

    for relative, text in files.items():
        for machine_path in install.REPOSITORY, install.TOOLS, sandbox.root.name:
            if str(machine_path) in text:
                raise SystemExit(f"the recording {name}/{relative} would name {machine_path}")

    folder = RECORDINGS / driver.name / name
    shutil.rmtree(folder, ignore_errors=True)
    for relative, text in files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_text(text)


def cut_down(driver: Driver, scenario: Scenario, text: str) -> str:
    records = [json.loads(line) for line in text.split("\n")[:-1]]
    if not scenario.whole:
        records = driver.without_boilerplate(records)
    records = [prose.cut(record, driver) for record in records]
    return "".join(json.dumps(r, separators=(",", ":"), ensure_ascii=False) + "\n" for r in records)


def dump(path: Path, driver: Driver) -> str:
    with contextlib.closing(sqlite3.connect(path)) as database:
        (journal_mode,) = database.execute("PRAGMA journal_mode").fetchone()
        with contextlib.closing(sqlite3.connect(":memory:")) as copy:
            database.backup(copy)
            tables = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for (table,) in tables:
                if driver.tables and table not in driver.tables:
                    copy.execute(f'DROP TABLE "{table}"')
            copy.executescript(driver.boilerplate_sql)
            return "\n".join([f"PRAGMA journal_mode = {journal_mode};", *copy.iterdump(), ""])


def restore(driver: Driver, name: str, sandbox: Sandbox) -> dict[str, str]:
    """Returns the agent's version and model."""
    folder = RECORDINGS / driver.name / name
    if not folder.exists():
        raise SystemExit(f"no recording; make it with: ./dev agents --record {driver.name} {name}")
    for path in filter(Path.is_file, folder.rglob("*")):
        target = sandbox.root / sandbox.expand(str(path.relative_to(folder)))
        target.parent.mkdir(parents=True, exist_ok=True)
        text = driver.relocate(path, sandbox.expand(path.read_text()), sandbox)
        if path.suffix == ".sql":
            with contextlib.closing(sqlite3.connect(target.with_suffix(""))) as database:
                database.executescript(f"PRAGMA synchronous = OFF; {text}")
        else:
            target.write_text(text)
            # `watch` gives a file that was written a moment ago some seconds to be completed.
            os.utime(target, (time.time() - 60,) * 2)
    return json.loads((folder / ABOUT).read_text())
