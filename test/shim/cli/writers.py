"""Writes a session in each agent's format and store, a turn at a time, dated now."""

import hashlib
import json
import sqlite3
import time
import uuid
from contextlib import closing
from datetime import UTC, datetime


def new_id():
    return str(uuid.uuid7())


def now():
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now_ms():
    return time.time_ns() // 1_000_000


class Writer:
    """A turn is a prompt, one command and an answer. Only some formats can do the rest."""

    can_move = can_fork = can_delegate = False

    def __init__(self, home, folder):
        self.home, self.folder, self.id = home, str(folder), new_id()
        self.records = []

    def append(self, *records):
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.records += records
        with open(self.path, "a") as file:
            file.write("".join(json.dumps(record) + "\n" for record in records))

    def move(self, folder):
        self.folder = str(folder)


class Claude(Writer):
    agent = "claude-code"
    can_move = can_fork = can_delegate = True

    def __init__(self, home, folder, path=None):
        super().__init__(home, folder)
        self.path = path or home / f".claude/projects/p/{self.id}.jsonl"
        self.last, self.more = None, {}

    def record(self, kind, **members):
        parent, self.last = self.last, new_id()
        envelope = {"parentUuid": parent, "uuid": self.last, "sessionId": self.id}
        return (
            envelope | {"type": kind, "cwd": self.folder, "timestamp": now()} | self.more | members
        )

    def reply(self, stop, block):
        message = {"id": new_id(), "model": "m", "stop_reason": stop, "content": [block]}
        return self.record("assistant", message=message)

    def prompt(self, text):
        snapshot = {"type": "environment", "snapshot": {"workingDirectory": self.folder}}
        self.append(
            self.record("user", message={"content": text}),
            self.record("attachment", attachment=snapshot),
        )

    def call(self, name, **input):
        call = new_id()
        self.append(
            self.reply("tool_use", {"type": "tool_use", "id": call, "name": name, "input": input})
        )
        return call

    def result(self, call):
        block = {"type": "tool_result", "tool_use_id": call, "content": "ok"}
        self.append(self.record("user", message={"content": [block]}))

    def answer(self):
        self.append(self.reply("end_turn", {"type": "text", "text": "done"}))

    def turn(self, text, command):
        self.prompt(text)
        self.result(self.call("Bash", command=command))
        self.answer()

    def fork(self, folder):
        """Its copies have the fork's folder and session ID, and nothing marks them."""
        fork = Claude(self.home, folder)
        fork.last = self.last
        fork.append(*(r | {"cwd": fork.folder, "sessionId": fork.id} for r in self.records))
        return fork

    def delegate(self, folder, command):
        self.prompt("delegate")
        call, name = self.call("Agent", prompt="work"), new_id()
        path = self.path.with_suffix("") / f"subagents/agent-{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".meta.json").write_text(json.dumps({"toolUseId": call}))
        child = Claude(self.home, folder, path)
        child.id, child.more = self.id, {"isSidechain": True, "agentId": name}
        child.turn("work", command)
        self.result(call)
        self.answer()


class Codex(Writer):
    agent = "codex"
    can_move = can_fork = can_delegate = True

    def __init__(self, home, folder, **header):
        super().__init__(home, folder)
        self.path = home / f".codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-{self.id}.jsonl"
        self.add("session_meta", id=self.id, timestamp=now(), cwd=self.folder, **header)

    def add(self, kind, **payload):
        self.append({"timestamp": now(), "type": kind, "payload": payload})

    def turn(self, text, command):
        call, turn = new_id(), new_id()
        self.add("event_msg", type="task_started", turn_id=turn)
        self.add("turn_context", cwd=self.folder, model="m", turn_id=turn)
        self.add("event_msg", type="user_message", message=text)
        arguments = json.dumps({"cmd": command})
        self.add(
            "response_item",
            type="function_call",
            call_id=call,
            name="exec_command",
            arguments=arguments,
        )
        self.add("response_item", type="function_call_output", call_id=call, output="ok")
        self.add("event_msg", type="task_complete", turn_id=turn)

    def fork(self, folder):
        return Codex(self.home, folder, forked_from_id=self.id)

    def delegate(self, folder, command):
        source = {"subagent": {"thread_spawn": {"parent_thread_id": self.id}}}
        call = new_id()
        self.add("turn_context", cwd=self.folder, model="m")
        self.add(
            "response_item", type="function_call", call_id=call, name="spawn_agent", arguments="{}"
        )
        child = Codex(self.home, folder, source=source)
        output = json.dumps({"agent_id": child.id})
        self.add("response_item", type="function_call_output", call_id=call, output=output)
        child.turn("work", command)


class Pi(Writer):
    agent = "pi"
    can_fork = True

    def __init__(self, home, folder, **header):
        super().__init__(home, folder)
        self.path = home / f".pi/agent/sessions/p/{self.id}.jsonl"
        self.append(
            {"type": "session", "id": self.id, "timestamp": now(), "cwd": self.folder} | header
        )

    def say(self, role, **message):
        self.append(
            {
                "type": "message",
                "id": new_id(),
                "timestamp": now(),
                "message": {"role": role} | message,
            }
        )

    def turn(self, text, command):
        call = {
            "type": "toolCall",
            "id": new_id(),
            "name": "bash",
            "arguments": {"command": command},
        }
        self.say("user", content=text)
        self.say("assistant", stopReason="toolUse", content=[call])
        self.say("toolResult", toolCallId=call["id"], content="ok")
        self.say("assistant", stopReason="stop", content=[])

    def fork(self, folder):
        fork = Pi(self.home, folder, parentSession=str(self.path))
        fork.append(*self.records[1:])
        return fork


class Copilot(Writer):
    agent = "copilot"
    can_move = True

    def __init__(self, home, folder):
        super().__init__(home, folder)
        self.path = home / f".copilot/session-state/{self.id}/events.jsonl"
        self.add("session.start", sessionId=self.id, startTime=now(), context={"cwd": self.folder})

    def add(self, kind, **data):
        self.append({"type": kind, "data": data, "id": new_id(), "timestamp": now()})

    def move(self, folder):
        super().move(folder)
        self.add("session.resume", context={"cwd": self.folder})

    def turn(self, text, command):
        call = new_id()
        self.add("user.message", content=text)
        self.add(
            "tool.execution_start", toolCallId=call, toolName="bash", arguments={"command": command}
        )
        self.add("tool.execution_complete", toolCallId=call, success=True)


class Gemini(Writer):
    agent = "gemini"

    def __init__(self, home, folder):
        super().__init__(home, folder)
        (home.folder(f".gemini/tmp/{self.id}") / ".project_root").write_text(self.folder)
        self.path = home / f".gemini/tmp/{self.id}/chats/session-{self.id}.jsonl"
        digest = hashlib.sha256(self.folder.encode()).hexdigest()
        self.append({"sessionId": self.id, "projectHash": digest, "startTime": now()})

    def turn(self, text, command):
        call = {"id": new_id(), "name": "run_shell_command", "args": {"command": command}}
        call |= {"status": "success", "timestamp": now(), "result": []}
        self.append({"id": new_id(), "timestamp": now(), "type": "user", "content": text})
        self.append(
            {
                "id": new_id(),
                "timestamp": now(),
                "type": "gemini",
                "content": "",
                "toolCalls": [call],
            }
        )


class OpenCode(Writer):
    """The document of `opencode export`, written anew for each turn."""

    agent = "opencode"

    def __init__(self, home, folder):
        super().__init__(home, folder)
        self.path = home.folder(".local/share/opencode") / f"{self.id}.json"
        self.info = {
            "id": f"ses_{self.id}",
            "directory": self.folder,
            "time": {"created": now_ms()},
        }

    def turn(self, text, command):
        times = {"created": now_ms(), "completed": now_ms()}
        user = {"id": f"msg_{new_id()}", "role": "user", "time": times}
        reply = {"id": f"msg_{new_id()}", "role": "assistant", "time": times, "finish": "stop"}
        state = {
            "status": "completed",
            "input": {"command": command},
            "time": {"start": now_ms(), "end": now_ms()},
        }
        call = {"id": new_id(), "type": "tool", "tool": "bash", "callID": new_id(), "state": state}
        self.records += [
            {"info": user, "parts": [{"id": new_id(), "type": "text", "text": text}]},
            {"info": reply, "parts": [call]},
        ]
        self.path.write_text(json.dumps({"info": self.info, "messages": self.records}, indent=2))


class Crush(Writer):
    agent = "crush"

    def __init__(self, home, folder, data=None):
        super().__init__(home, folder)
        data = home.folder(f"crush/{data or self.id}")
        self.path = data / "crush.db"
        index = home.folder(".local/share/crush") / "projects.json"
        projects = json.loads(index.read_text())["projects"] if index.exists() else []
        projects.append({"path": self.folder, "data_dir": str(data), "last_accessed": now()})
        index.write_text(json.dumps({"projects": projects}))
        with closing(sqlite3.connect(self.path)) as db, db:
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS sessions (id PRIMARY KEY, parent_session_id, title,"
                " created_at, updated_at, summary_message_id);"
                "CREATE TABLE IF NOT EXISTS messages (id PRIMARY KEY, session_id, role, parts,"
                " model, provider, created_at, updated_at, finished_at, is_summary_message)"
            )
            db.execute(
                "INSERT INTO sessions (id, created_at) VALUES (?, ?)", (self.id, int(time.time()))
            )

    def turn(self, text, command):
        call, at = new_id(), int(time.time())
        input = json.dumps({"command": command})
        rows = [
            ("user", "text", {"text": text}, "stop"),
            (
                "assistant",
                "tool_call",
                {"id": call, "name": "bash", "input": input, "finished": True},
                "tool_use",
            ),
            ("tool", "tool_result", {"tool_call_id": call, "content": "ok"}, "stop"),
        ]
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            for role, kind, data, reason in rows:
                parts = [
                    {"type": kind, "data": data},
                    {"type": "finish", "data": {"reason": reason, "time": at}},
                ]
                db.execute(
                    "INSERT INTO messages VALUES (?, ?, ?, ?, 'm', 'p', ?, ?, ?, 0)",
                    (new_id(), self.id, role, json.dumps(parts), at, at, at),
                )


WRITERS = [Claude, Codex, Pi, Copilot, Gemini, OpenCode, Crush]
STORES = [".claude", ".codex", ".pi", ".copilot", ".gemini", ".local/share", "crush"]
