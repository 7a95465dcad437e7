#!/usr/bin/env python3
"""The jq lines of docs/backends.md give the right answers for two made-up sessions."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import page
import sample

CONFIG = '[telemetry]\nevents_file = "events.jsonl"\ntrace_style = "genai"\n'
SECOND_SESSION = Path(__file__).resolve().with_name("second-session.jsonl")


class Questions(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        sanitizers = {name: value for name, value in os.environ.items() if "SAN_" in name}
        environment = sanitizers | {"HOME": str(cls.folder)}
        cli = Path(os.environ["CLI"])
        result = sample.export(cli, cls.folder, CONFIG, environment, SECOND_SESSION)
        assert result.returncode == 0, result.stderr

    def ask(self, question):
        command = ["bash", "-eo", "pipefail", "-c", page.blocks(question)["sh"]]
        return subprocess.check_output(command, cwd=self.folder, text=True).splitlines()

    def test_failing_tools(self):
        rows = [json.loads(line) for line in self.ask("Which tools fail most?")]
        self.assertEqual(
            [(row["tool"], row["failed"], row["calls"]) for row in rows],
            [
                ("apply_patch", 2, 2),
                ("Bash", 1, 3),
                ("Agent", 0, 1),
                ("Edit", 0, 2),
                ("Grep", 0, 1),
            ],
        )

    def test_time_of_a_turn(self):
        tools = {"Agent": 5000, "Grep": 200, "Edit": 400, "Bash": 10800}
        self.assertEqual(
            [json.loads(line) for line in self.ask("Where did a turn's time go?")],
            [
                {"prompt": "Rename the handler", "apply_patch": 70},
                {"prompt": sample.FIRST_PROMPT, "turn-end": 36000, "response": 24400, **tools},
                {"prompt": sample.SECOND_PROMPT, "turn-end": 11000, "response": 2400, "Bash": 1900},
            ],
        )

    def test_repositories_and_branches(self):
        self.assertCountEqual(
            self.ask("Which repositories and branches were worked on?"),
            [
                "/srv/shop\tfix-rounding",
                "https://example.com/acme/api\tmain",
                "https://example.com/acme/api\trename",
            ],
        )

    def test_outages(self):
        self.assertEqual(
            [line.partition("T")[2] for line in self.ask("When was a provider down?")],
            [f"09:31:21.000000000Z\tclaude-sonnet-4-5\t{sample.OUTAGE}"],
        )


if __name__ == "__main__":
    unittest.main()
