#!/usr/bin/env python3
"""`watch` loses and repeats nothing, and a pipe never harms its writer."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import threading
import unittest
from contextlib import closing, contextmanager

from world import IN, OUT, Collector, Home, harness, until
from writers import Claude, Codex, Crush

ALL = "export_all = true\n"
SMALL = ALL + "queue_size = 64\nbatch_size = 32\n"
WATCH = ["watch", "--harness", "mine"]


class Case(unittest.TestCase):
    def setUp(self):
        self.home = Home()
        self.addCleanup(self.home.close)
        self.home.configure(ALL)
        self.shop = self.home.folder("shop")

    def use_collector(self, rest=SMALL):
        self.collector = self.enterContext(Collector())
        self.home.configure(rest, self.collector)
        return self.collector

    def session(self, *texts, writer=Claude):
        session = writer(self.home, self.shop)
        for text in texts:
            session.turn(text, f"echo {text}")
        return session

    def expect(self, *texts, status=0):
        """Stops once these turns have come, and finds each once and no other."""
        bodies = [body for text in texts for body in (text, f"echo {text}")]
        self.home.await_bodies(*bodies)
        stats = self.home.stop(status)
        self.assertEqual(sorted(self.home.bodies()), sorted(bodies))
        return stats

    def await_collector(self):
        events = self.home.events()
        logs, spans = (
            [e["agent.item.id"] for e in events],
            [e["span_id"] for e in events if "span_id" in e],
        )
        until(lambda: len(self.collector.got["logs"]) >= len(logs), "the logs")
        until(lambda: len(self.collector.got["traces"]) >= len(spans), "the spans")
        self.assertCountEqual(self.collector.ids("logs"), logs)
        self.assertCountEqual(self.collector.ids("traces"), spans)

    @contextmanager
    def unseen(self):
        self.home.signal(signal.SIGSTOP)
        yield
        self.home.signal(signal.SIGCONT)

    def state(self):
        (path,) = self.home.path.glob(".local/state/harness-telemetry/*/position.sqlite")
        return path


class Restarts(Case):
    def test_what_is_written_meanwhile_arrives_and_history_does_not(self):
        sessions = [self.session("history", writer=w) for w in (Claude, Codex, Crush)]
        for round in range(3):
            self.home.start(*WATCH)
            self.home.stop()
            for i, session in enumerate(sessions):
                session.turn(f"t{round}{i}", f"echo t{round}{i}")
        self.session("new")
        self.home.start(*WATCH)
        self.expect("new", *(f"t{round}{i}" for round in range(3) for i in range(3)))

    def test_an_open_turn_and_call_keep_their_parents(self):
        collector = self.use_collector(ALL)
        self.home.start(*WATCH)
        sessions = [self.session() for _ in range(300)]
        calls = [s.prompt(s.id) or s.call("Bash", command=f"echo {s.id}") for s in sessions]
        self.home.await_bodies(*(session.id for session in sessions))
        self.home.stop()
        self.home.start(*WATCH)
        for session, call in zip(sessions, calls, strict=True):
            session.result(call)
            session.answer()
        until(lambda: self.home.text().count('"turn-end"') >= 600, "the turns")
        self.await_collector()
        self.expect(*(session.id for session in sessions))
        parents = [
            span["parentSpanId"] for span in collector.got["traces"] if "parentSpanId" in span
        ]
        self.assertEqual(len(parents), 900)
        self.assertLessEqual(set(parents), set(collector.ids("traces")))

    def test_a_later_opt_in_releases_no_history(self):
        self.home.configure(harness("shop", "~/shop", OUT))
        self.home.start("watch")
        session = self.session("private")
        until(lambda: "session withheld" in self.home.log(), "the verdict")
        self.home.stop()
        self.home.configure(harness("shop", "~/shop", IN))
        self.home.start("watch", "--since", "1h")
        session.turn("a", "echo a")
        self.expect("a")

    def test_since_reaches_back_and_only_zero_gives_up(self):
        session = self.session("history")
        self.home.start(*WATCH)
        self.home.stop()
        session.turn("a", "echo a")
        self.home.start(*WATCH, "--since", "1ms")
        self.expect("a")
        self.home.start(*WATCH, "--since", "1h")
        self.expect("a", "history")
        session.turn("given up", "ls")
        self.home.start(*WATCH, "--since", "0s")
        session.turn("b", "echo b")
        self.expect("a", "history", "b")

    def test_a_new_signal_begins_now(self):
        self.home.start(*WATCH)
        self.home.stop()
        session = self.session("a")
        collector = self.use_collector()
        self.home.start(*WATCH)
        session.turn("b", "echo b")
        self.expect("a", "b")
        bodies = {record["body"]["stringValue"] for record in collector.got["logs"]}
        self.assertEqual(bodies & {"a", "b"}, {"b"})

    def test_export_since_takes_what_is_recent(self):
        session = self.session()
        session.more = {"timestamp": "2026-01-01T00:00:00Z"}
        session.turn("old", "ls")
        session.more = {}
        session.turn("a", "echo a")
        session.call("Bash", command="still running")
        self.home.run("export", "--since", "1h", ".claude")
        self.assertEqual(self.home.bodies(), ["a", "echo a"])


class Outages(Case):
    def fall_behind(self, status):
        self.use_collector().status = {"logs": status, "traces": status}
        self.home.start(*WATCH, "--metrics-file", "metrics")
        texts = [f"t{i}" for i in range(800)]
        session = self.session(*texts)
        until(lambda: self.home.text().count("\n") == 4000, "the events file")
        return session, texts

    def test_a_backlog_is_no_loss_and_is_sent_later(self):
        _, texts = self.fall_behind(401)
        until(
            lambda: 'backlog_items{signal="logs"} 4000' in self.home.text("metrics"), "the series"
        )

        def saved_backlog():
            return json.loads(self.home.run("doctor", "--json").stdout)["position"]["backlog"]

        until(lambda: saved_backlog()["logs"] == 4000, "the position, which is saved next")
        stats = self.expect(*texts)
        self.assertEqual((stats["logs"]["backlog"], stats["logs"]["failed"]), (4000, 0))

        self.collector.status = {"logs": 200, "traces": 200}
        self.home.start(*WATCH)
        self.await_collector()
        self.assertEqual(self.expect(*texts)["logs"]["backlog"], 0)

    def test_a_signal_catches_up_without_a_restart(self):
        self.fall_behind(503)
        self.collector.status = {"logs": 200, "traces": 200}
        self.home.reload()
        self.await_collector()
        self.home.stop()

    def test_a_slow_reply_cuts_no_backfill_short(self):
        answers = threading.Event()
        self.use_collector().before_answer = answers.wait
        self.session(*map(str, range(800)))
        self.home.start(*WATCH, "--since", "1h")
        until(lambda: self.home.text().count("\n") == 4000, "the events file")
        answers.set()
        self.await_collector()
        self.home.stop()

    def test_a_refusal_of_the_data_is_a_loss_and_is_passed(self):
        self.use_collector().status["logs"] = 400
        self.home.start(*WATCH)
        self.session("a")
        until(lambda: self.home.text().count("\n") == 5, "the events file")
        self.assertEqual(self.expect("a", status=1)["logs"]["failed"], 5)
        self.home.start(*WATCH)
        self.assertEqual(self.expect("a")["logs"]["requests_permanent"], 0)

    def test_a_transcript_deleted_too_soon_is_said_and_counted(self):
        session, texts = self.fall_behind(503)
        self.home.stop()
        session.path.unlink()
        self.home.start(*WATCH)
        self.assertEqual(self.expect(*texts, status=1)["logs"]["dropped_observer"], 4000)
        self.assertIn(f"{session.path}: deleted", self.home.log())


class Files(Case):
    def test_an_archived_rollout_keeps_its_unread_lines(self):
        session = self.session("history", writer=Codex)
        self.home.start(*WATCH, ".codex/sessions")
        with self.unseen():
            session.turn("a", "echo a")
            session.path.rename(self.home.folder(".codex/archived_sessions") / session.path.name)
        self.expect("a")

    def test_moves_copies_and_rewrites_replay_nothing(self):
        session = self.session("history")
        outside = Claude(self.home, self.shop, self.home / "outside.jsonl")
        self.home.start(*WATCH)
        projects = self.home / ".claude/projects"

        def rename_folder():
            session.path = session.path.parent.rename(projects / "q") / session.path.name

        def copy_elsewhere():
            old, session.path = session.path, self.home.folder(projects / "r") / session.path.name
            shutil.copy(old, session.path)
            old.unlink()

        def rewrite():
            records = [{"type": "mode", "sessionId": session.id}, *session.records]
            session.path.write_text("".join(json.dumps(r, sort_keys=True) + "\n" for r in records))

        for change in rename_folder, copy_elsewhere, rewrite:
            change()
            session.turn(change.__name__, f"echo {change.__name__}")
            self.home.await_bodies(f"echo {change.__name__}")
        outside.append({"type": "mode", "sessionId": outside.id})
        outside.path = outside.path.rename(projects / "r/in.jsonl")
        outside.turn("a", "echo a")
        self.expect("rename_folder", "copy_elsewhere", "rewrite", "a")

    def test_a_move_during_an_overflow_of_events(self):
        session = self.session("history")
        self.home.start(*WATCH)
        with self.unseen(), open("/proc/sys/fs/inotify/max_queued_events") as limit:
            noise = [
                os.open(session.path.with_name(name), os.O_CREAT | os.O_WRONLY) for name in "ab"
            ]
            for i in range(min(int(limit.read()), 1 << 20) + 1):
                os.write(noise[i % 2], b".")
            list(map(os.close, noise))
            session.path = (
                session.path.parent.rename(self.home / ".claude/projects/q") / session.path.name
            )
            session.turn("a", "echo a")
        self.home.await_bodies("echo a")
        session.turn("b", "echo b")
        self.expect("a", "b")

    def test_links_are_followed_and_fifos_are_passed_over(self):
        store = self.home.folder(".claude/projects/p")
        linked = Claude(self.home, self.shop, self.home / "elsewhere/log")
        linked.turn("history", "ls")
        (store / "linked.jsonl").symlink_to(linked.path)
        (store / "loop").symlink_to(store)
        for name in "x.db", "projects.json", "x.jsonl":
            os.mkfifo(store / name)
        self.home.start(*WATCH)
        later = Claude(self.home, self.shop, self.home / "later/log")
        (store / "later.jsonl").symlink_to(later.path)
        os.mkfifo(store / "y.db")
        linked.turn("a", "echo a")
        later.turn("b", "echo b")
        self.expect("a", "b")

    def test_a_store_can_vanish_and_return(self):
        self.home.start(*WATCH)
        self.session("a")
        self.home.await_bodies("echo a")
        self.home.stop()
        self.home.start(*WATCH)
        shutil.rmtree(self.home / ".claude")
        self.session("b")
        self.expect("a", "b")

    @unittest.skipIf(os.geteuid() == 0, "root can read any folder")
    def test_a_folder_becomes_readable(self):
        session = self.session("history")
        session.path.parent.chmod(0o300)
        self.home.start(*WATCH)
        session.turn("a", "echo a")
        session.path.parent.chmod(0o700)
        self.expect("a", status=1)


class State(Case):
    def refusal(self):
        done = self.home.run(*WATCH)
        self.assertEqual(done.returncode, 2, done.stderr)
        return done.stderr

    def test_it_is_private_and_holds_no_text(self):
        self.home.start(*WATCH)
        self.session("okapi")
        self.assertIn("another watch is running", self.refusal())
        self.expect("okapi")
        self.assertEqual(self.state().stat().st_mode & 0o77, 0)
        self.assertEqual(self.state().parent.stat().st_mode & 0o77, 0)
        self.assertNotIn(b"okapi", self.state().read_bytes())

    def test_a_bad_one_is_named_with_the_way_out(self):
        self.session("history")
        self.home.start(*WATCH)
        self.home.stop()
        with closing(sqlite3.connect(self.state())) as db:
            db.execute("PRAGMA user_version = 2")
        self.assertIn(f"{self.state()}: the position was written by a later", self.refusal())
        whole = self.state().read_bytes()
        for damaged in b"", b"nonsense" * 100, whole[: len(whole) // 2]:
            self.state().write_bytes(damaged)
            self.assertRegex(self.refusal(), f"{self.state()}: the position is damaged.*remove it")
        self.home.env["XDG_STATE_HOME"] = str(self.home / "config.toml")
        self.assertRegex(self.refusal(), "cannot be written.*XDG_STATE_HOME")
        self.assertEqual(self.home.bodies(), [])


class Pipe(Case):
    def send(self, *lines):
        self.home.process.stdin.write("".join(json.dumps(line) + "\n" for line in lines).encode())
        self.home.process.stdin.flush()

    def start(self, *options):
        self.home.start("export", "--live", *options, ready="INFO ready", stdin=subprocess.PIPE)
        self.send({"kind": "session", "name": "worker", "session": {"key": "k"}})

    def test_its_writer_never_waits_for_a_collector(self):
        answers = threading.Event()
        self.use_collector(SMALL + "shutdown_timeout = '1m'").before_answer = answers.wait
        self.start()
        self.send(*({"kind": "mark", "mark": {"seq": i, "type": "m"}} for i in range(3000)))
        answers.set()
        self.home.process.stdin.close()
        self.assertEqual(self.home.wait()["logs"]["exported"], 3000)

    def test_it_takes_a_version_an_opt_out_a_flush_and_a_named_exit(self):
        collector = self.use_collector(ALL)
        self.start("--host-version", "9.9")
        self.home.reload()
        for seq, notice in enumerate([{"kind": "flush"}, {"kind": "exit", "name": "worker"}]):
            self.send({"kind": "event", "event": {"seq": seq, "summary": "a"}}, notice)
            until(lambda: len(collector.got["traces"]) > seq, "a span")  # noqa: B023
        self.send({"kind": "event", "optOut": True, "event": {"summary": "private"}})
        self.home.process.stdin.close()
        self.home.wait()
        self.assertEqual(
            [(e["body"], e["service.version"]) for e in self.home.events()], [("a", "9.9")] * 2
        )


if __name__ == "__main__":
    unittest.main()
