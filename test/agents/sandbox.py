"""The scratch folder of one scenario: a home with two repositories, and an empty environment."""

import os
import secrets
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import NoReturn, Self

from script import PRIVATE, ROOT, UNTYPED, Scenario

ORIGIN = "http://127.0.0.1/acme/shop"
# With these, a repository has the same commit in a replay as it had in the live run.
COMMITTER = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in {"NAME": "test", "EMAIL": "test", "DATE": "1700000000 +0000"}.items()
}


class Sandbox:
    def __init__(self, scenario: Scenario, keep: bool = False) -> None:
        self.root = Path(tempfile.gettempdir()).resolve() / f"agents-{secrets.token_hex(4)}"
        self.home = self.root / "home"
        self.keep = keep
        self.environment = {
            "HOME": str(self.home),
            "TMPDIR": str(self.root / "tmp"),
            "PATH": "/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "TZ": "UTC",
            **{name: self.expand(value) for name, value in scenario.environment.items()},
        }
        self.root.mkdir(0o700)
        (self.root / "tmp").mkdir()

        for name in "shop/notes.txt", "shop/web/notes.txt", f"payroll/{PRIVATE}.txt":
            self.write(name, f"File body {UNTYPED}.\n")
        for repository in "shop", "payroll":
            self.git(repository, "init", "--initial-branch=main", "--template=")
            self.git(repository, "commit", "--allow-empty", "--message=Begin")
        self.git("shop", "remote", "add", "origin", f"{ORIGIN}.git")
        self.revision = (self.home / "shop/.git/refs/heads/main").read_text().strip()
        for name, repository in scenario.worktrees.items():
            self.git(repository, "worktree", "add", f"../{name}")
        (self.home / "shop/dot.png").write_bytes(one_pixel())
        for name, text in scenario.files.items():
            self.write(name, self.expand(text))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.keep:
            print(f"kept {self.root}")
        else:
            shutil.rmtree(self.root)

    def expand(self, text: str) -> str:
        """Agents also name folders after a path, with a dash for each slash."""
        return text.replace(ROOT, str(self.root)).replace(slug(ROOT), slug(str(self.root)))

    def abbreviate(self, text: str) -> str:
        return text.replace(str(self.root), ROOT).replace(slug(str(self.root)), slug(ROOT))

    def write(self, name: str, text: str) -> Path:
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def git(self, folder: str, *arguments: str) -> None:
        command = ["git", "-C", self.home / folder, *arguments]
        subprocess.run(command, env=self.environment | COMMITTER, check=True, capture_output=True)


def slug(path: str) -> str:
    return path.replace("/", "-")


def one_pixel() -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(b"\0\0"), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def restart_isolated(*arguments: str) -> NoReturn:
    """Runs this program again in new namespaces: no network, and no process that outlives it."""
    namespaces = ["--map-root-user", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    sys.stdout.flush()
    os.execvp("unshare", ["unshare", *namespaces, sys.executable, *sys.argv, *arguments])


def set_up_namespaces() -> None:
    assert os.getpid() == 1, "this is only for the namespaces that restart_isolated made"
    socket.sethostname("sandbox")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
