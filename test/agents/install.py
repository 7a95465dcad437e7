"""Installs the agents from their makers' packages, each in a folder of its own."""

import os
import shutil
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
TOOLS = Path(os.environ.get("AGENTS_DIR") or REPOSITORY / "build-agents").resolve()


def from_conda_forge(package: str) -> None:
    if not shutil.which("micromamba"):
        raise SystemExit(f"{package} comes from conda-forge, so micromamba has to be on the PATH")
    prefix = TOOLS / package
    verb = "update" if prefix.exists() else "create"
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", verb, "-qy", "--prefix", prefix, *channel, package], check=True)


def from_npm(package: str, folder: str) -> None:
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    command = ["npm", "install", "--prefix", TOOLS / folder, *options, f"{package}@latest"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def installed(pattern: str) -> str:
    return str(min(TOOLS.glob(pattern)))
