"""A scratch home in which to run the real program as a user would. $CLI names the program."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "agents"))

from loopback import Server
from waiting import until

__all__ = ["Collector", "Home", "harness", "until"]

IN, OUT = "true", "false"


def harness(name, workdir, consent=None, agent="claude-code", more=""):
    lines = [f"[harness.{name}]", f"workdir = '{workdir}'", more]
    lines += [f"harness = '{agent}'"] if agent else []
    lines += [f"export_telemetry = {consent}"] if consent else []
    return "\n".join(lines) + "\n"


class Collector(Server):
    """Keeps the log records and spans of each request that it accepts."""

    def __init__(self):
        super().__init__(self.answer)
        self.status = {"logs": 200, "traces": 200}
        self.got = {"logs": [], "traces": []}
        self.before_answer = lambda: None

    def handle_error(self, request, client_address):
        """A killed client is no fault of the collector's."""

    def answer(self, path, body):
        name = path.rsplit("/", 1)[1]
        self.before_answer()
        status = self.status[name]
        if status == 200:
            ((resource,),) = json.loads(body).values()
            (scope,) = resource.get("scopeLogs") or resource["scopeSpans"]
            self.got[name] += scope.get("logRecords") or scope["spans"]
        return status, "application/json", b"{}"

    def ids(self, name):
        return [
            attribute["value"]["stringValue"]
            for unit in list(self.got[name])
            for attribute in unit["attributes"]
            if attribute["key"] == "agent.item.id"
        ]


class Home:
    def __init__(self):
        self.scratch = tempfile.TemporaryDirectory()
        self.path = Path(self.scratch.name).resolve()
        self.env = {k: v for k, v in os.environ.items() if "SAN_OPTIONS" in k or "LD_LIB" in k}
        self.env |= {"HOME": str(self.path), "HARNESS_CONFIG": str(self / "config.toml")}
        self.process = None

    def __truediv__(self, name):
        return self.path / name

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.scratch.cleanup()

    def folder(self, name, git=False):
        (self / name / (".git" if git else "")).mkdir(parents=True, exist_ok=True)
        return self / name

    def worktree(self, repository, name):
        """Makes what `git worktree add` makes."""
        top = self.folder(name)
        own = self.folder(f"{repository}/.git/worktrees/{top.name}")
        (own / "gitdir").write_text(f"{top}/.git\n")
        (top / ".git").write_text(f"gitdir: {own}\n")
        return top

    def configure(self, rest="", collector=None, events="events.jsonl"):
        lines = ["[telemetry]", "batch_interval = '10ms'"]
        lines += [f"events_file = '~/{events}'"] if events else []
        if collector:
            lines += ["logs = true", "traces = true", f"endpoint = '{collector.url}'"]
        (self / "config.toml").write_text("\n".join([*lines, rest]))

    def run(self, *args, cwd=None, input=None):
        command = [os.environ["CLI"], *map(str, args)]
        done = subprocess.run(
            command,
            env=self.env,
            cwd=cwd or self.path,
            input=input,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "Sanitizer" not in done.stderr, done.stderr
        return done

    def start(self, *args, ready="INFO watching", stdin=None):
        command = [os.environ["CLI"], *map(str, args), "--stats=json"]
        with open(self / "out", "w") as out, open(self / "err", "w") as err:
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.path, stdin=stdin, stdout=out, stderr=err
            )
        if ready:
            until(lambda: ready in self.log() or self.process.poll() is not None, ready)
            assert self.process.poll() is None, self.log()

    def signal(self, number):
        self.process.send_signal(number)

    def reload(self):
        before = self.log().count("reload")
        self.signal(signal.SIGHUP)
        until(lambda: self.log().count("reload") > before, "a reload")

    def stop(self, expect=0):
        self.signal(signal.SIGTERM)
        return self.wait(expect)

    def wait(self, expect=0):
        status = self.process.wait()
        assert status == expect and "Sanitizer" not in self.log(), f"exit {status}: {self.log()}"
        return json.loads((self / "out").read_text())

    def log(self):
        return (self / "err").read_text()

    def text(self, name="events.jsonl"):
        return (self / name).read_text() if (self / name).exists() else ""

    def events(self, name="events.jsonl"):
        """A kill may leave a torn line, which is then the only kind that does not end in }."""
        return [json.loads(line) for line in self.text(name).split("\n")[:-1] if line[-1:] == "}"]

    def bodies(self):
        return [
            event["body"]
            for event in self.events()
            if event.get("agent.mark.type", "user-message") == "user-message"
        ]

    def await_bodies(self, *bodies):
        until(lambda: set(bodies) <= set(self.bodies()), f"{bodies[:3]} and so on")
