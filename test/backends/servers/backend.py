"""What each backend provides, and the ways to install and query one."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[3] / "build-backends"
# Where most of the code that the Go backends compile comes from.
GO_HOSTS = "github.com", "go.opentelemetry.io", "google.golang.org", "k8s.io"


class Backend(ABC):
    name: str
    heading: str  # of its recipe in docs/backends.md
    port: int  # where the recipe sends

    @property
    def prefix(self) -> Path:
        return TOOLS / self.name

    @abstractmethod
    def install(self) -> str:
        """Puts the recipe's command in `prefix`/bin, and returns its version."""

    @abstractmethod
    def differences(self, folder: Path) -> Iterator[str]:
        """Reads the sample back from the server that runs in `folder`."""

    def from_pypi(self, package: str) -> str:
        python = self.prefix / "bin/python"
        self.run(sys.executable, "-m", "venv", ".")
        self.run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade", package)
        version = f"from importlib.metadata import version; print(version({package!r}))"
        return self.run(python, "-c", version)

    def from_go(self, program: str, modules: list[str], main: str | Path) -> str:
        """Builds `main`, a package or a file of ours. The version is the first module's."""
        if not (self.prefix / "go.mod").exists():
            self.run("go", "mod", "init", "backend")
        if isinstance(main, Path):
            main = Path(shutil.copy(main, self.prefix)).name
        self.run("go", "get", *modules)
        # Optimising takes far longer than these programs will run.
        flags = [f"-gcflags={host}/...=-N -l -dwarf=false" for host in GO_HOSTS]
        self.run("go", "build", "-mod=mod", *flags, "-ldflags=-s -w", "-o", f"bin/{program}", main)
        return self.run("go", "list", "-m", "-f", "{{.Version}}", modules[0].partition("@")[0])

    def run(self, *command: str | Path) -> str:
        self.prefix.mkdir(parents=True, exist_ok=True)
        environment = os.environ | {"CGO_ENABLED": "0", "GOFLAGS": "-buildvcs=false"}
        return subprocess.check_output(command, cwd=self.prefix, env=environment, text=True).strip()


def fetch(port: int, path: str, body: dict | None = None) -> bytes:
    data = json.dumps(body).encode() if body else None
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", data, headers)
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(request, timeout=60) as response:
        return response.read()


def fetch_json(port: int, path: str, body: dict | None = None) -> dict:
    return json.loads(fetch(port, path, body))


def by_key(pairs: list[dict]) -> dict:
    """Unwraps a list of OTLP's KeyValue."""
    return {pair["key"]: next(iter(pair["value"].values())) for pair in pairs}
