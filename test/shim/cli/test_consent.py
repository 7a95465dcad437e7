#!/usr/bin/env python3
"""What opt-outs and opt-ins cover, also when they are written wrongly."""

import json
import shutil
import subprocess
import unicodedata
import unittest

from consent_case import ALL, BOTH, Case
from world import IN, OUT, harness, until
from writers import Claude, Pi


class OptOuts(Case):
    def test_worktrees_are_covered_even_once_deleted(self):
        gone = self.home.worktree("payroll", "gone")
        for folder in self.home.worktree("payroll", "side"), gone, self.shop:
            Claude(self.home, folder).turn("a" if folder == self.shop else "narwhal", "ls")
        (gone / ".git").unlink()
        gone.rmdir()
        self.assert_leaves(ALL + BOTH, ["a", "ls"], "--harness", "mine")

    def test_a_vague_or_mistyped_workdir(self):
        accented = self.home.folder("caf\u00e9")
        session = Claude(self.home, self.shop)
        session.turn("a", "cat ../payroll/narwhal")
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        for workdir in "~/payroll/*", "~/Payroll", "~/payrol", "~/payroll/runs/{{run.id}}":
            with self.subTest(workdir):
                config = ALL + harness("shop", "~/shop") + harness("payroll", workdir, OUT)
                self.assert_leaves(config, ["a"], "--harness", "mine")
        Claude(self.home, accented).turn("narwhal", "ls")
        config = harness("accented", unicodedata.normalize("NFD", str(accented)), OUT)
        self.assert_leaves(ALL + BOTH + config, ["a"], "--harness", "mine")
        self.assertIn("(does not exist)", self.home.run("doctor").stdout)

    def test_a_project_file_beats_a_global_harness(self):
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        Claude(self.home, self.home.worktree("payroll", "side")).turn("narwhal", "ls")
        for text in "[w\n", "[w]\nharness = 'codex'\nexport_telemetry = false":
            (self.payroll / "harness.toml").write_text(text)
            self.assert_leaves(ALL + harness("payroll", "~/payroll"), [], "--harness", "mine")

    def test_a_folder_is_open_only_to_an_agent_that_the_opt_out_is_not_for(self):
        Claude(self.home, self.shop).turn("a", "ls")
        for agent, more, expected in [
            ("command", "transcripts = 'claude-code'", []),
            (None, "source = 'x'", []),
            ("command", "transcripts = 'codex'", ["a", "ls"]),
        ]:
            with self.subTest(more):
                self.assert_leaves(BOTH + harness("other", "~/shop", OUT, agent, more), expected)

    def test_a_lost_project_file_blocks_no_other_opt_out(self):
        project = self.home.folder("project") / "harness.toml"
        project.write_text("[w]\nharness = 'pi'")
        self.home.configure(ALL + harness("shop", "~/shop") + harness("payroll", "~/payroll"))
        self.home.start("watch", "--project", project)
        project.unlink()
        self.home.configure(ALL + BOTH)
        self.home.reload()
        self.assertIn("configuration reloaded", self.home.log())
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "make")
        self.home.await_bodies("make")
        self.home.stop()
        self.check(["a", "make"])

    def test_a_saved_opt_out_needs_no_reload(self):
        self.home.configure(ALL)
        self.home.start("watch", "--harness", "mine")
        self.home.configure(ALL + BOTH)
        session = Claude(self.home, self.payroll)
        until(lambda: session.turn("b", "ls") or "session withheld" in self.home.log(), "the edit")
        self.home.stop()

    def test_a_saved_end_of_export_all_needs_no_restart(self):
        self.home.configure(ALL)
        self.home.start("watch", "--harness", "mine")
        self.home.configure("export_all = false")
        session = Claude(self.home, self.shop)
        until(lambda: session.turn("b", "ls") or "not opted in" in self.home.log(), "the edit")
        self.home.stop()

    def test_a_saved_slip_pauses_watch_and_loses_nothing(self):
        self.home.configure(ALL)
        self.home.start("watch", "--harness", "mine")
        self.home.configure(ALL + harness("payroll", "~/payroll", "'false'"))
        session = Claude(self.home, self.shop)
        until(lambda: session.turn("b", "ls") or "paused" in self.home.log(), "the edit")
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        session.turn("c", "make")
        self.assertEqual(self.home.log().count("config.toml:9:"), 1)
        (self.home / "config.toml").write_text("")
        until(lambda: "is empty" in self.home.log(), "the first half of a save")
        self.home.configure(ALL + harness("payroll", "~/payroll", OUT))
        self.home.await_bodies("c", "make")
        self.home.stop()
        self.assertNotIn("narwhal", self.home.text())

    def test_a_saved_opt_out_holds_for_a_pipe_while_the_file_is_saved_again(self):
        self.home.configure(ALL)
        self.home.start("export", "--live", ready="INFO ready", stdin=subprocess.PIPE)

        def send(text):
            lines = (
                {"kind": "session", "name": "payroll", "session": {"key": "k"}},
                {"kind": "event", "event": {"summary": text}},
            )
            pipe.write("".join(json.dumps(line) + "\n" for line in lines).encode())
            pipe.flush()

        with self.home.process.stdin as pipe:
            self.home.configure(ALL + harness("payroll", "~/payroll", OUT))
            until(lambda: send("a") or "withheld" in self.home.log(), "the edit")
            (self.home / "config.toml").unlink()
            until(lambda: send("narwhal") or "or missing" in self.home.log(), "the next save")
        self.home.wait()
        self.assertNotIn("narwhal", self.home.text())

    def test_a_project_file_is_remembered_on_another_branch(self):
        (self.payroll / "harness.toml").write_text(harness("a", ".", OUT))
        self.home.configure(ALL)
        self.home.start("watch", "--harness", "mine")
        session = Claude(self.home, self.payroll)
        session.turn("narwhal", "ls")
        until(lambda: "session withheld" in self.home.log(), "the verdict")
        (self.payroll / "harness.toml").unlink()
        until(lambda: session.turn("narwhal", "ls") or "earlier" in self.home.log(), "doubt")
        self.home.stop()
        self.assertNotIn("narwhal", self.home.text())

    def test_a_renamed_folder_keeps_its_history(self):
        self.await_tick()
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        self.await_tick()
        self.payroll.rename(self.home.folder("private") / "wages")
        Claude(self.home, self.shop).turn("a", "make")
        config = ALL + harness("payroll", "~/private/wages", OUT)
        self.assert_leaves(config, ["a", "make"], "--harness", "mine")

    def test_a_project_file_in_one_worktree_covers_the_others(self):
        side = self.home.worktree("payroll", "trees/side")
        (side / "harness.toml").write_text(harness("a", ".", OUT))
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "make")
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")

    def test_a_worktree_that_was_withheld_stays_so_once_git_has_removed_it(self):
        self.home.folder("clients/one", git=True)
        side = self.home.worktree("clients/one", "side")
        Claude(self.home, side).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "make")
        config = ALL + harness("clients", "~/clients", OUT)
        self.assert_leaves(config, ["a", "make"], "--harness", "mine")
        shutil.rmtree(side)
        shutil.rmtree(self.home / "clients/one/.git/worktrees")
        self.assert_leaves(config, ["a", "make"], "--harness", "mine")

    def test_an_opt_out_that_is_saved_under_watch_is_remembered(self):
        self.home.configure(ALL)
        self.home.start("watch", "--harness", "mine")
        self.home.configure(ALL + BOTH)
        session = Claude(self.home, self.shop)
        listed = ".local/state/harness-telemetry/former-workdirs"
        until(lambda: session.turn("a", "make") or "payroll" in self.home.text(listed), "the line")
        self.home.stop()

    def see_then_rename(self, config):
        """Returns where payroll has gone. Another folder then takes its name."""
        self.home.configure(config)
        self.home.run("doctor", self.payroll)
        (self.payroll / "harness.toml").unlink(missing_ok=True)
        moved = self.payroll.rename(self.home.folder("archive") / "wages")
        if subprocess.check_output(["stat", "--format=%W", moved]).strip() == b"0":
            self.skipTest("the file system records no time of birth")
        self.payroll.mkdir()
        return moved

    def test_an_opt_out_follows_its_folder_while_it_names_the_old_path(self):
        config = ALL + harness("payroll", "~/payroll", OUT)
        session = Claude(self.home, self.shop)
        session.turn("a", "cat ../archive/wages/x")
        session.move(self.see_then_rename(config))
        session.turn("b", "ls")
        self.assert_leaves(config, ["a"], "--harness", "mine")
        self.assert_leaves(ALL, ["a", "cat ../archive/wages/x", "b", "ls"], "--harness", "mine")

    def test_a_projects_opt_out_follows_its_folder_though_its_file_never_loaded(self):
        (self.payroll / "harness.toml").write_text("export_telemetry = false\n")
        Claude(self.home, self.see_then_rename(ALL)).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "make")
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")

    def test_a_folder_that_was_seen_to_opt_out_is_covered_once_it_is_gone(self):
        side = self.home.worktree("payroll", "trees/side")
        Claude(self.home, side).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "cd ~/payroll && echo narwhal")
        self.home.configure(ALL + BOTH)
        self.home.run("doctor")
        shutil.rmtree(side)
        shutil.rmtree(self.payroll / ".git/worktrees")
        self.payroll.rename(self.home / "wages")
        self.assert_leaves(ALL + harness("payroll", "~/wages", OUT), ["a"], "--harness", "mine")


class Slips(Case):
    def setUp(self):
        super().setUp()
        Claude(self.home, self.payroll).turn("narwhal", "ls")
        Claude(self.home, self.shop).turn("a", "make")

    def test_enabled_false_closes_what_its_harness_does_not_claim(self):
        off = "enabled = false"
        config = harness("shop", "~/shop", more=off) + harness("pay", "~/payroll", None, None, off)
        self.assert_leaves(ALL + config, ["a", "make"], "--harness", "mine")
        for log in self.log, self.home.log(), self.home.run("doctor").stderr:
            self.assertRegex(log, r"config.toml:5: .shop. .*enabled.*is no opt-out")

    def test_enabled_false_in_a_project_file_needs_no_workdir(self):
        (self.payroll / "harness.toml").write_text("[harness.a]\nenabled = false\n")
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")

    def test_a_workdir_of_dots_in_the_global_file(self):
        (self.home / "config.toml").symlink_to(self.home.folder("etc/own") / "config.toml")
        self.home.env["HARNESS_CONFIG"] = str(self.home / "etc/own/config.toml")
        for workdir in ".", "./", "..":
            config = ALL + harness("shop", "~/shop") + harness("payroll", workdir, OUT)
            self.home.configure(config)
            self.assertIn("not where you work", self.home.run("export", ".claude").stderr)
            self.check(["a", "make"])

    def test_a_hidden_project_file(self):
        (self.payroll / ".harness.toml").write_text(harness("a", ".", OUT))
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")

    def test_a_file_beside_the_configuration(self):
        folder = self.home.folder("[x]/harness/harness.d").parent
        (self.home / "config.toml").symlink_to(folder / "harness.toml")
        self.home.env["HARNESS_CONFIG"] = str(folder / "harness.toml")
        (folder / "other.toml").write_text("[telemetry]\n" + harness("shop", "~/shop", OUT))
        for name, consent in ("pay", OUT), ("harness.d/pay", OUT), (".pay", "'false'"):
            (folder / f"{name}.toml").write_text(harness("payroll", "~/payroll", consent))
            self.assert_leaves(ALL + harness("shop", "~/shop"), ["a", "make"], "--harness", "mine")
            self.assertIn(f"{name}.toml", self.home.run("doctor").stderr)
            (folder / f"{name}.toml").unlink()
        (folder / "harness.d/pay.toml").write_text(harness("payroll", "../../payroll", OUT))
        config = ALL + "[server]\nharness_d = 'harness.d'\n"
        self.assert_leaves(config, ["a", "make"], "--harness", "mine")
        self.assertNotIn("WARN", self.log)

    def test_a_project_opt_out_outlasts_its_file_until_its_line_is_deleted(self):
        project = self.payroll / "harness.toml"
        project.write_text(harness("a", ".", OUT))
        self.home.configure(ALL)
        self.home.run("doctor", "payroll")
        project.write_text(harness("a", "."))
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")
        project.unlink()
        self.assert_leaves(ALL, ["a", "make"], "--harness", "mine")
        row = json.loads(self.home.run("doctor", "--json", "payroll").stdout)["folders"][0]
        self.assertRegex((self.home / row["file"]).read_text(), rf"\A{self.payroll}\t\w+\n\Z")
        (self.home / row["file"]).write_text("")
        self.home.run("export", ".claude")
        self.assertIn("narwhal", self.home.bodies())

    def test_a_pipe_that_names_no_folder_answers_for_the_project_that_it_runs_in(self):
        item = {"id": "1", "type": "command_execution", "command": "narwhal"}
        records = (
            {"type": "thread.started", "thread_id": "t"},
            {"type": "item.completed", "item": item},
        )
        stream = "".join(json.dumps(record) + "\n" for record in records)
        (self.payroll / "harness.toml").write_text(harness("a", ".", OUT, None))
        self.home.configure(ALL)
        done = self.home.run("export", cwd=self.home.folder("payroll/src"), input=stream)
        self.assertIn("its folder is unknown", done.stderr)
        self.check([])


class OptIns(Case):
    def test_doctor_suggests_consent_for_the_folder_alone(self):
        folder = self.home.folder('my "v1.0"')
        advice = self.home.run("doctor", folder).stderr
        self.assertNotIn("export_all", advice)
        (self.home / "config.toml").write_text(advice[advice.index("    [telemetry]") :])
        rows = json.loads(self.home.run("doctor", "--json", folder, "shop").stdout)["folders"]
        self.assertEqual([row["harness"] for row in rows if row["export"]], [folder.name])

    def test_they_reach_subfolders_and_worktrees_and_no_further(self):
        home = self.home
        web = home.folder("shop/web")
        home.worktree("shop", "side")
        home.folder(".", git=True)
        session = Claude(home, self.shop)
        session.turn("cd", "cd web")
        session.move(web)
        session.delegate(web, "make")
        Claude(home, home.folder("side/web"), home / ".claude/projects/q/1.jsonl").turn("a", "b")
        for name, git in ("shop/vendor", True), ("diary", False):
            Claude(home, home.folder(name, git)).turn("narwhal", "ls")
        session.move(home / "diary")
        session.turn("narwhal", "ls")
        self.home.configure(BOTH + harness("home", "~", IN))
        home.run("export", ".claude")
        self.assertEqual({event["harness.name"] for event in home.events()}, {"shop"})
        self.check(["cd", "cd web", "delegate", "Agent", "make", "a", "b"])

    def test_an_agent_may_go_by_another_name(self):
        Pi(self.home, self.shop).turn("a", "ls")
        self.assert_leaves(harness("shop", "~/shop", IN, "omp"), ["a", "ls"])

    def test_watch_warns_of_a_mistyped_agent(self):
        self.home.configure(BOTH + harness("blog", "~/blog", IN, "claude-cod"))
        self.home.start("watch")
        self.home.stop()
        self.assertEqual(self.home.log().count("not one that can be read"), 1)

    def test_doctor_names_the_line_that_decides(self):
        self.home.configure(BOTH)
        lines = (self.home / "config.toml").read_text().splitlines()
        report = self.home.run("doctor", "--json", "shop/web", "payroll", "else").stdout
        rows = [row for row in json.loads(report)["folders"] if row["agent"] == "claude-code"]
        self.assertEqual([row["watch"] for row in rows], [True, False, False])
        self.assertEqual(rows[0]["harness"], "shop")
        self.assertEqual(lines[rows[0]["line"] - 1], "export_telemetry = true")
        self.assertEqual(lines[rows[1]["line"] - 1], "export_telemetry = false")
        self.assertRegex(
            self.home.run("doctor", "shop").stdout, r"claude-code +leaves +leaves +shop"
        )

    def test_doctor_names_the_line_of_export_all(self):
        self.home.configure(ALL)
        lines = (self.home / "config.toml").read_text().splitlines()
        row = json.loads(self.home.run("doctor", "--json", "else").stdout)["folders"][0]
        self.assertEqual(row["line"], lines.index("export_all = true") + 1)


if __name__ == "__main__":
    unittest.main()
