"""The tests' home: `shop` opts in, `payroll` opts out, and "narwhal" marks its work."""

import time
import unittest

from world import IN, OUT, Home, harness, until
from writers import STORES, Pi

ALL = "export_all = true\n"
BOTH = harness("shop", "~/shop", IN) + harness("payroll", "~/payroll", OUT)


class Case(unittest.TestCase):
    def setUp(self):
        self.home = Home()
        self.addCleanup(self.home.close)
        self.shop = self.home.folder("shop", git=True)
        self.payroll = self.home.folder("payroll", git=True)

    def assert_leaves(self, config, expected, *options):
        """Under export and then under watch, just these prompts and commands arrive."""
        home = self.home
        home.configure(config + harness("last", "~/last", IN, "pi"))
        home.folder("last")
        stores = [name for name in STORES if (home / name).exists() and name != ".local/share"]
        self.log = home.run("export", *options, *stores).stderr
        self.check(expected)
        home.start("watch", "--since", "1h", *options)
        last = Pi(home, home / "last")
        last.turn("last", "last")
        home.await_bodies("last", *expected)
        home.stop()
        self.check(expected)
        last.path.unlink()
        for state in home.path.glob(".local/state/*/*/*"):
            state.unlink()

    def await_tick(self):
        """The file system's clock is coarse, and so is a transcript's."""
        clock, later = self.home / "clock", time.time_ns() + 1_000_000
        until(lambda: clock.touch() or clock.stat().st_ctime_ns > later, "a tick")

    def check(self, expected):
        self.assertEqual([body for body in self.home.bodies() if body != "last"], expected)
        self.assertNotIn("narwhal", self.home.text())
        (self.home / "events.jsonl").unlink(missing_ok=True)
