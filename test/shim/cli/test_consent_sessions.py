#!/usr/bin/env python3
"""No opted-out work leaves, however a session moves and whatever it names."""

import json
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from datetime import UTC, datetime, timedelta

from consent_case import ALL, BOTH, Case
from world import IN, OUT, harness
from writers import Claude, Codex, Copilot, Crush, Gemini, OpenCode, Pi, now, now_ms


class Wandering(Case):
    def test_a_title_that_codex_gave_later_or_to_a_fork_is_left_out(self):
        session = Codex(self.home, self.shop)
        session.turn("a", "make")
        fork = session.fork(self.shop)
        index = [{"id": fork.id, "thread_name": "narwhal", "updated_at": now()}]
        fork.turn("a", "make")
        index += [
            {"id": session.id, "thread_name": "narwhal", "updated_at": "2200-01-01T00:00:00Z"}
        ]
        (self.home / ".codex/session_index.jsonl").write_text(
            "".join(json.dumps(line) + "\n" for line in index)
        )
        self.home.configure(ALL)
        self.home.run("export", ".codex/sessions")
        self.assertEqual(
            {event["agent.session.title"] for event in self.home.events()}, {"narwhal"}
        )
        self.home.configure(ALL + BOTH, events="second.jsonl")
        self.home.run("export", ".codex/sessions")
        self.assertIn("make", self.home.text("second.jsonl"))
        self.assertNotIn("narwhal", self.home.text("second.jsonl"))

    def test_a_name_with_a_space_or_a_sign_is_found_within_code(self):
        session, config = Claude(self.home, self.shop), ALL
        for i, name in enumerate(["My Docs", "R&D", "app/[id]", "Old Work/hr"]):
            config += harness(f"out{i}", self.home.folder(name), OUT)
            session.turn("a", f"python3 -c \"open('../{name}/narwhal')\"")
            session.turn("a", f'F="$HOME/{name}"; cat "$F/narwhal"')
        session.turn("a", "F='../My Other/x'; wc $F")
        self.assert_leaves(config, ["a"] * 9 + ["F='../My Other/x'; wc $F"], "--harness", "mine")

    def test_a_slash_command_answers_for_its_arguments(self):
        session = Claude(self.home, self.shop)
        for prompt in "/review ../payroll/narwhal", "/diff a '../payroll/narwhal x'", "/review a/b":
            session.prompt(prompt)
            session.answer()
        self.assert_leaves(BOTH, ["/review a/b"])

    def test_a_session_that_changes_folder(self):
        session = Claude(self.home, self.shop)
        session.turn("a", "cd ../payroll")
        session.move(self.payroll)
        session.append({"type": "ai-title", "aiTitle": "narwhal", "sessionId": session.id})
        session.turn("narwhal", "ls")
        session.move(self.shop)
        session.turn("b", "make")
        self.assert_leaves(BOTH, ["a", "b", "make"])
        self.assertIn('withheld items=1 reason="it names a path in a folder that opts', self.log)

    def test_a_call_that_names_a_path(self):
        (self.shop / "link").symlink_to(self.payroll)
        session = Claude(self.home, self.shop)
        commands = [
            f"cat {self.payroll}/narwhal",
            "cat ~/payroll/narwhal",
            'cat "$HOME/payroll/narwhal"',
            "cat link/narwhal",
            "ls link narwhal",
            "cd .. && cat payroll/narwhal",
            "git -C .. diff payroll narwhal",
            "cat ../pay*/narwhal",
            "cat ../{shop,payroll}/narwhal",
            "cat ../'pay'roll/narwhal",
            "cd && cat payroll/narwhal",
            "cd -P -- ..; cat payroll/narwhal",
            'cat "$(git rev-parse --show-toplevel)/../payroll/narwhal"',
            "D=~; cat $D/payroll/narwhal",
            "bash -c 'cd ..; ls payroll narwhal'",
            "eval 'cd ..; ls payroll narwhal'",
            "tar -C.. -cf x payroll/narwhal",
            "pytest link::narwhal",
            "scp localhost:payroll/narwhal .",
            "cc -I../payroll narwhal.c",
            "make --file=../payroll/narwhal",
            "sh -c 'cd ../web; cat ../payroll/narwhal'",
            "python3 - narwhal <<E\nopen('../payroll/x')\nE",
        ]
        for command in commands:
            session.result(session.call("Bash", command=command))
        session.result(session.call("Edit", file_path=f"{self.payroll}/narwhal"))
        session.result(session.call("Grep", path="..", pattern="narwhal", glob="payroll/**"))
        session.result(session.call("Glob", path="..", pattern="payroll/narwhal*"))
        session.result(
            session.call("mcp__a__b", query="narwhal", in_=[{"uri": f"file://{self.payroll}"}])
        )
        session.result(session.call("Bash", command="ls .. ../payroll2 /etc"))
        self.assert_leaves(BOTH, ["ls .. ../payroll2 /etc"])

    def test_a_call_that_reaches_the_parent_and_has_the_name(self):
        hr, web = self.home.folder("shop/hr"), self.home.folder("shop/web/hr").parent
        (self.shop / "hr.md").touch()
        session = Claude(self.home, self.shop)
        allowed = ["cat hr.md web/hr/x", "echo payroll three", "ls .. docs/payroll", "ls / payroll"]
        for command in [
            r"cat ../pay\roll/narwhal",
            "python3 -m hr.narwhal",
            "python3 - narwhal <<E\nimport hr\nE",
            "for d in shop payroll; do git -C ../$d log narwhal; done",
            "D=~; cd $D; ls payroll narwhal",
            "find .. -path '*/payroll/*' -name narwhal",
            "find .. -name payroll -o -name narwhal",
            """python3 -c 'open(join("..", "payroll", "narwhal"))'""",
            "cat ../pay*/narwhal",
            "git show HEAD:hr/narwhal",
            r"type ..\payroll\narwhal",
            *allowed,
        ]:
            session.result(session.call("Bash", command=command))
        session.move(web)
        session.result(session.call("Bash", command="ls hr"))
        config = harness("shop", "~/shop", IN)
        self.assert_leaves(BOTH + harness("hr", hr, OUT), [*allowed, "ls hr"])
        for project in hr, self.payroll:
            (project / "harness.toml").write_text(harness("a", ".", OUT))
        self.assert_leaves(config, [*allowed, "ls hr"])

    def test_a_prompt_that_attaches_a_file(self):
        home, path = self.home, f"{self.payroll}/x"
        Pi(home, self.shop).say("user", content=f'<file name="{path}">\n</file>\nnarwhal')
        Copilot(home, self.shop).add(
            "user.message", content="narwhal", attachments=[{"path": path}]
        )
        content = [{"type": "local_image", "path": path}, {"type": "text", "text": "narwhal"}]
        for item in {"message": "narwhal", "local_images": [path]}, {"content": content}:
            codex = Codex(home, self.shop)
            codex.add("event_msg", type="user_message", **item)
            codex.add("event_msg", type="task_complete")
        opencode = OpenCode(home, self.shop)
        opencode.turn("narwhal", "make")
        url = f"file://{home.path}/pay%72oll/x"
        opencode.records[0]["parts"].append({"type": "file", "url": url})
        opencode.turn("a", "ls")
        crush = Crush(home, self.shop)
        crush.turn("narwhal", "true")
        part = json.dumps({"type": "binary", "data": {"Path": "../payroll/x"}})
        with closing(sqlite3.connect(crush.path)) as db, db:
            attach = (
                "UPDATE messages SET parts = json_insert(parts, '$[#]', json(?)) WHERE rowid = 1"
            )
            db.execute(attach, (part,))
        home.configure(ALL + BOTH)
        self.assertIn('items=6 reason="it names a path', home.run("export", ".").stderr)
        self.assertEqual(sorted(home.bodies()), ["a", "ls", "make", "true"])
        self.assertNotIn("narwhal", home.text())

    def test_a_prompt_of_opencode_2_that_attaches_a_file(self):
        prompts = [
            {"text": "narwhal", "files": [{"source": {"uri": f"file://{self.payroll}/x"}}]},
            {"text": 'okapi\n\n<file name="narwhal">\n</file>narwhal\n</file>'},
            {"text": "a"},
        ]
        times = {"created": now_ms()}
        info = {"id": "ses_1", "location": {"directory": str(self.shop)}, "time": times}
        messages = [
            {"id": f"msg_{i}", "type": "user", "time": times} | p for i, p in enumerate(prompts)
        ]
        (self.home / "s.json").write_text(json.dumps({"info": info, "messages": messages}))
        self.home.configure(ALL + BOTH)
        self.home.run("export", "s.json")
        self.check(["a"])
        self.home.configure(ALL)
        self.home.run("export", "s.json")
        self.assertEqual(self.home.bodies(), ["narwhal", "okapi", "a"])

    def test_a_name_may_lie_in_a_folder_that_gemini_includes(self):
        session = Gemini(self.home, self.shop)
        context = f"<session_context>\n- **Workspace Directories:**\n  - {self.shop}\n"
        context += f"  - {self.payroll}\n- **Directory Structure:**\n"
        session.append({"id": "0", "timestamp": now(), "type": "user", "content": context})
        session.turn("explain @narwhal", "make")
        call = {"id": "1", "name": "replace", "args": {"file_path": "narwhal"}, "status": "success"}
        session.append({"id": "1", "timestamp": now(), "type": "gemini", "toolCalls": [call]})
        session.turn("a", "ls")
        self.assert_leaves(ALL + BOTH, ["make", "a", "ls"], "--harness", "mine")

    def test_gemini_finds_a_bare_name_in_a_subfolder(self):
        session = Gemini(self.home, self.shop)
        for name, folder in ("narwhal", "shop/hr"), ("a", "shop/web"):
            call = {"id": name, "name": "replace", "args": {"file_path": name}, "status": "success"}
            call["resultDisplay"] = {"filePath": str(self.home.folder(folder) / name)}
            session.append({"id": name, "timestamp": now(), "type": "gemini", "toolCalls": [call]})
        config = ALL + harness("hr", "~/shop/hr", OUT)
        self.assert_leaves(config, ["replace a"], "--harness", "mine")

    def test_a_gemini_file_in_another_projects_store(self):
        copied, own = Gemini(self.home, self.payroll), Gemini(self.home, self.shop)
        copied.turn("narwhal", "ls")
        own.turn("a", "make")
        copied.path.rename(own.path.with_name(copied.path.name))
        self.assert_leaves(BOTH.replace("claude-code", "gemini"), ["a", "make"])

    def test_a_piped_fork_waits_for_its_file(self):
        original = Claude(self.home, self.payroll)
        original.turn("narwhal", "ls")
        fork = original.fork(self.shop)
        unwritten = fork.path.rename(self.home / "unwritten")
        call = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "narwhal"}}
        result = {"type": "tool_result", "tool_use_id": "1"}
        self.home.configure(BOTH)
        self.home.start("export", ready=None, stdin=subprocess.PIPE)
        # A time ahead leaves the most room for a slow machine.
        soon = datetime.now(UTC) + timedelta(seconds=1.9)
        envelope = {"session_id": fork.id, "timestamp": soon.isoformat()}
        with self.home.process.stdin as pipe:
            for record in (
                {"type": "system", "subtype": "init", "cwd": str(self.shop)},
                {"type": "assistant", "message": {"id": "m", "content": [call]}},
                {"type": "user", "message": {"content": [result]}},
            ):
                pipe.write(json.dumps(record | envelope).encode() + b"\n")
        time.sleep(0.2)
        unwritten.rename(fork.path)
        if datetime.now(UTC) > soon + timedelta(seconds=1):
            self.skipTest("the machine is too slow to write the file in time")
        self.home.wait()
        self.check([])

    def test_a_subagent_and_a_fork_answer_for_their_parent(self):
        for writer in Claude, Codex, Pi:
            session = writer(self.home, self.payroll)
            session.turn("narwhal", "ls")
            session.fork(self.shop).turn("narwhal", "echo narwhal")
            if writer.can_delegate:
                session.move(self.shop)
                session.delegate(self.shop, "echo narwhal")
        self.assert_leaves(ALL + BOTH, [], "--harness", "mine")

    def test_a_subagent_whose_parent_is_gone_may_be_anyones(self):
        session = Claude(self.home, self.payroll)
        session.delegate(self.shop, "echo narwhal")
        session.path.unlink()
        self.home.configure(BOTH)
        self.assertIn("its folder is unknown", self.home.run("export", ".claude").stderr)
        self.check([])

    def test_joined_files_with_sorted_members(self):
        first, second = Claude(self.home, self.shop), Claude(self.home, self.payroll)
        first.turn("a", "make")
        second.append(second.record("attachment", attachment={"type": "hook_success"}))
        second.turn("narwhal", "echo narwhal")
        second.path.unlink()
        records = first.records + second.records
        first.path.write_text("".join(json.dumps(r, sort_keys=True) + "\n" for r in records))
        self.assert_leaves(BOTH, ["a", "make"])

    def test_a_database_that_two_projects_share(self):
        Crush(self.home, self.payroll, "shared").turn("narwhal", "ls")
        Crush(self.home, self.shop, "shared").turn("narwhal", "ls")
        self.assert_leaves(BOTH.replace("claude-code", "crush"), [])


if __name__ == "__main__":
    unittest.main()
