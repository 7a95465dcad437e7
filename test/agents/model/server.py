"""A model that plays a scenario's steps, in whichever API it is asked."""

import json
import threading
from dataclasses import replace
from typing import Any

from script import ROOT, Scenario, Step

from . import chat, gemini, messages, responses
from .reply import Json, Reply, Usage

APIS = {
    "messages": messages,
    "responses": responses,
    "completions": chat,
    "streamGenerateContent": gemini,
    "generateContent": gemini,
}
ERROR_TYPES = {429: "rate_limit_error", 529: "overloaded_error"}


class Model:
    def __init__(self, scenario: Scenario, root: str, asides: tuple[str, ...]) -> None:
        self.main = scenario.steps()
        self.subagents = {agent.cue: list(agent.steps) for agent in scenario.subagents()}
        self.root = root
        self.asides = asides
        self.name = ""
        self.n_replies = 0
        self.n_unscripted = 0
        self.lock = threading.Lock()

    def departures(self) -> list[str]:
        """How the agent departed from the script, which then is no longer the truth."""
        n_left = len(self.main) + sum(map(len, self.subagents.values()))
        counts = {"steps were never asked for": n_left, "requests had no step": self.n_unscripted}
        return [f"{count} {what}" for what, count in counts.items() if count]

    def respond(self, path: str, body: bytes) -> tuple[int, str, bytes]:
        # Gemini's paths end in MODEL:METHOD.
        model, _, method = path.partition("?")[0].rpartition("/")[2].rpartition(":")
        api = APIS.get(method)
        if not api:
            return failure(404, {})
        request = {"model": model} | json.loads(body)
        with self.lock:
            step = self.next_step(request, "\n".join(api.user_texts(request)))
            self.n_replies += 1
            reply = Reply(f"{self.n_replies:04}", step.usage, step.text)
        if step.status != 200:
            return failure(step.status, {"code": step.status} if api is gemini else {})

        for number, tool in enumerate(step.tools):
            arguments = self.resolve(tool.arguments, request)
            reply.tools.append(replace(tool, arguments=arguments, id=f"{reply.id}_{number}"))
        if method == "generateContent":
            return 200, "application/json", json.dumps(gemini.response(reply)).encode()
        events = "".join(encode(*event) for event in api.stream(request, reply))
        return 200, "text/event-stream", events.encode()

    def next_step(self, request: Json, said: str) -> Step:
        if any(aside in said for aside in self.asides):
            return Step(text="A title", usage=Usage(500, 400, 2))
        steps = next((steps for cue, steps in self.subagents.items() if cue in said), self.main)
        if not steps:
            self.n_unscripted += 1
            return Step(status=400)
        self.name = self.name or request["model"]
        return steps.pop(0)

    def resolve(self, arguments: Any, request: Json) -> Any:
        """Arguments that depend on an earlier result are a function of the request."""
        arguments = arguments(request) if callable(arguments) else arguments
        return json.loads(json.dumps(arguments).replace(ROOT, self.root))


def encode(name: str | None, data: Any) -> str:
    text = data if isinstance(data, str) else json.dumps(data)
    return (f"event: {name}\n" if name else "") + f"data: {text}\n\n"


def failure(status: int, more: Json) -> tuple[int, str, bytes]:
    error = {"type": ERROR_TYPES.get(status, "api_error"), "message": "scripted failure"} | more
    return status, "application/json", json.dumps({"type": "error", "error": error}).encode()
