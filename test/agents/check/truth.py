"""The items that an export has to hold, worked out from the script alone."""

from dataclasses import dataclass, field

from drivers.driver import Format
from sandbox import ORIGIN
from script import Begin, Call, Meanwhile, Opener, Run, Scenario, Step, Turn

PRESENT = object()  # An attribute that may have any value.
INPUT_TOKENS = "gen_ai.usage.input_tokens"


@dataclass(frozen=True)
class Facts:
    """What was true of the run, though the script does not say it."""

    version: str
    model: str
    revision: str


@dataclass(eq=False)
class Item:
    kind: str
    name: str  # A tool's name, or a mark's type. Empty matches any.
    text: str = ""
    whole_text: bool = False
    session: int = 0
    required: bool = True
    attributes: dict[str, object] = field(default_factory=dict)
    # The rest is about its span, and None leaves a point open.
    has_span: bool | None = None
    is_turn: bool = False
    parent: Item | None = None
    failed: bool | None = None
    seconds: float = 0
    span_attributes: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        detail = self.text or self.attributes.get(INPUT_TOKENS, "")
        return f"{self.name or self.kind} {detail!r}" if detail else self.name or self.kind


class Truth:
    def __init__(self, scenario: Scenario, format: Format, facts: Facts) -> None:
        self.format = format
        self.facts = facts
        self.items: list[Item] = []
        self.session = 0
        for run in scenario.runs:
            self.session += bool(run.turns) and run.begin != Begin.RESUME
            self.common = self.attributes_of(run)
            for turn in [] if run.withheld else run.turns:
                self.add_turn(turn)
        for step in (step for helper in scenario.helpers for step in helper.steps):
            self.add_response(step, None, required=False)

    def attributes_of(self, run: Run) -> dict[str, object]:
        known = {
            "agent.version": self.format.version and self.facts.version,
            "vcs.ref.head.name": self.format.branch and run.branch,
            "vcs.ref.head.revision": self.format.repository and self.facts.revision,
            "vcs.repository.url.full": self.format.repository and ORIGIN,
        }
        return {name: value for name, value in known.items() if value}

    def add(self, kind: str, name: str, text: str = "", **more: object) -> Item:
        item = Item(kind, name, text, session=self.session, **more)
        item.attributes |= self.common
        self.items.append(item)
        return item

    def add_turn(self, turn: Turn) -> None:
        last = turn.steps[-1] if turn.steps else Step()
        is_killed = last.meanwhile == Meanwhile.KILL
        is_work = turn.opener in (Opener.PROMPT, Opener.AGENT)
        # A stream that ends was cut off, but a file that ends may be written to again.
        has_end = is_work and not (is_killed and self.format.prompts)

        end = self.add("mark", "turn-end", required=has_end)
        if self.format.times:
            end.attributes["agent.duration_ms"] = PRESENT
        span = end
        if turn.opener == Opener.PROMPT and self.format.prompts:
            text = turn.recorded_text or turn.text
            span = self.add("mark", "user-message", text, whole_text=not turn.recorded_text)
            end.has_span = False
        elif turn.opener == Opener.COMPACT:
            self.add("mark", "user-message", turn.text, required=False)

        if is_work:
            span.has_span = span.is_turn = True
            waits = [call.seconds for step in turn.steps for call in step.calls if call.awaited]
            span.seconds = max(waits, default=0) if self.format.times else 0
            if has_end and last.meanwhile != Meanwhile.INTERRUPT:
                span.failed = last.status != 200 or turn.stopped or is_killed
        self.add_calls(turn.calls, None)
        self.add_steps(turn.steps, span if is_work else None)

        if last.status != 200:
            error = {"error.type": PRESENT}
            if self.format.http_status:
                error["http.response.status_code"] = last.status
            self.add("mark", "error", attributes=dict(error))
            span.span_attributes = error
        elif turn.stopped or is_killed:
            self.add("mark", "error", required=False)

    def add_steps(self, steps: list[Step], parent: Item | None) -> None:
        for step in steps:
            if step.withheld:
                continue
            is_recorded = self.format.responses and not step.optional
            if step.compacts:
                self.add("mark", "compaction")
                is_recorded &= self.format.summary_response
            if parent and parent.kind == "tool" and step is steps[-1]:
                is_recorded &= self.format.subagent_answer
            # It is right either way to send or withhold an answer whose only call is withheld.
            is_recorded &= not any(call.withheld for call in step.calls)
            self.add_response(step, parent, is_recorded)
            self.add_calls(step.calls, parent)

            if step.meanwhile == Meanwhile.INTERRUPT:
                self.add("mark", "turn-aborted")
            elif isinstance(step.meanwhile, str):
                self.add("mark", "user-message", step.meanwhile, whole_text=True, parent=parent)

    def add_response(self, step: Step, parent: Item | None, required: bool) -> None:
        item = self.add("mark", "response", parent=parent, has_span=True)
        item.required = required and step.status == 200
        if step.status != 200 or not self.format.responses:
            return
        if self.format.model and not step.compacts:
            item.attributes["agent.model"] = self.facts.model
        if step.meanwhile == Meanwhile.INTERRUPT and not self.format.interrupted_tokens:
            return
        if self.format.input_tokens:
            item.attributes[INPUT_TOKENS] = step.usage.input
            item.attributes["gen_ai.usage.cache_read.input_tokens"] = step.usage.cached
        if self.format.output_tokens:
            item.attributes["gen_ai.usage.output_tokens"] = step.usage.output

    def add_calls(self, calls: list[Call], parent: Item | None) -> None:
        for call in calls:
            if call.withheld:
                continue
            item = self.add("tool", call.name if self.format.tool_names else "", call.text)
            item.required = not call.optional
            item.has_span = True
            item.parent = None if call.nested else parent
            item.failed = call.failed
            if call.failed is not None:
                item.attributes["agent.tool.is_error"] = call.failed
            if call.exit_code:
                item.attributes["process.exit.code"] = call.exit_code
            if call.seconds and self.format.times:
                item.seconds = call.seconds
                item.attributes["agent.duration_ms"] = PRESENT
            if parent and self.format.model:
                item.attributes["agent.model"] = self.facts.model
            if call.subagent:
                self.add("mark", "subagent")
                self.add_steps(call.subagent.steps, item)
