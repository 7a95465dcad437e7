#!/usr/bin/env python3
"""The README's configurations and commands, run from its own text. Only the viewer is a stand-in.
.ci/check-install runs the section for daemons, which needs an installation."""

import os
import re
import signal
import subprocess
import unittest
from pathlib import Path

from world import Home, Server, until
from writers import Claude

ROOT = Path(__file__).resolve().parents[3]
VIEWER = "http://127.0.0.1:6006"


def section(heading):
    text = (ROOT / "README.md").read_text()
    return re.search(rf"^##+ {heading}\n(.*?)^##", text, re.MULTILINE | re.DOTALL)[1]


def blocks(heading):
    return re.findall(r"^```sh\n(.*?)^```", section(heading), re.MULTILINE | re.DOTALL)


_, CONFIGURE, EXPORT = blocks("See your past sessions in a viewer")
(WATCH,) = blocks("Keep exporting as you work")
(OPT_OUT,) = blocks("Opt a folder out")


class Readme(unittest.TestCase):
    def setUp(self):
        self.home = Home()
        self.addCleanup(self.home.close)
        programs = Path(os.environ["CLI"]).resolve().parent
        self.home.env["PATH"] = f"{programs}:{os.defpath}"
        del self.home.env["HARNESS_CONFIG"]
        self.received = b""
        self.viewer = self.enterContext(Server(self.receive))
        self.shop, self.payroll = self.home.folder("shop"), self.home.folder("payroll")
        self.work(self.shop, "old shop work")
        self.work(self.payroll, "old payroll work")
        self.follow(CONFIGURE, self.home.path)

    def receive(self, path, body):
        self.received += body
        return 200 if path == "/v1/traces" else 404, "application/x-protobuf", b""

    def work(self, folder, prompt):
        Claude(self.home, folder).turn(prompt, "make test")

    def follow(self, block, folder):
        command = ["bash", "-ec", block.replace(VIEWER, self.viewer.url)]
        done = subprocess.run(
            command, env=self.home.env, cwd=folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_past_sessions_arrive(self):
        self.follow(EXPORT, self.home.path)
        self.assertIn(b"old shop work", self.received)
        self.assertIn(b"old payroll work", self.received)

    def test_a_folder_that_opts_out_is_withheld(self):
        self.assertIn("opts out", self.follow(OPT_OUT, self.payroll))
        self.follow(EXPORT, self.home.path)
        self.assertIn(b"old shop work", self.received)
        self.assertNotIn(b"payroll", self.received)

    def test_watch_exports_new_work_in_the_project_alone(self):
        *setup, watch = WATCH.splitlines()
        command = ["bash", "-ec", "\n".join([*setup, f"exec {watch}"])]
        with open(self.home / "err", "w") as log:
            process = self.home.process = subprocess.Popen(
                command, env=self.home.env, cwd=self.shop, stdout=log, stderr=log
            )
        until(lambda: "INFO watching" in self.home.log() or process.poll() is not None, "watch")
        self.work(self.payroll, "new payroll work")
        self.work(self.shop, "new shop work")
        until(lambda: b"new shop work" in self.received, "the new session")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 0, self.home.log())
        self.assertNotIn(b"new payroll work", self.received)

    def test_a_wrong_endpoint_is_named_with_its_source(self):
        variable = re.search(r"OTEL_\w+", section("If nothing arrives"))[0]
        wrong = self.home.env[variable] = f"{self.viewer.url}/wrong"
        done = self.home.run("export", self.home / ".claude/projects")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, rf"(?s){wrong}.*HTTP 404")
        self.assertRegex(self.home.run("doctor").stdout, rf"traces.endpoint +env +{wrong}")

    def test_links_of_the_manual_lead_somewhere(self):
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


if __name__ == "__main__":
    unittest.main()
