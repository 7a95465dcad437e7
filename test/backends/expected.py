"""What a backend must give back for the sample, and how its answer is compared with that."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass

import sample

SPANS = f"""\
agent: invoke_agent claude-code: {sample.FIRST_PROMPT}
  model: chat claude-sonnet-4-5: 14216 in, 142 out
  tool: execute_tool Agent: Agent Explore Find the rounding code
    model: chat claude-haiku-4-5: 8936 in, 71 out
    tool: execute_tool Grep: Grep math.Round in invoice
    model: chat claude-haiku-4-5: 9356 in, 188 out
  model: chat claude-sonnet-4-5: 14826 in, 356 out
  tool: execute_tool Edit: Edit invoice/total.go
  model: chat claude-sonnet-4-5: 15106 in, 64 out
  tool: execute_tool Bash: {sample.TEST}: failed
  model: chat claude-sonnet-4-5: 15646 in, 297 out
  tool: execute_tool Edit: Edit invoice/total.go
  model: chat claude-sonnet-4-5: 15906 in, 61 out
  tool: execute_tool Bash: {sample.TEST}
  model: chat claude-sonnet-4-5: 16056 in, 118 out
agent: invoke_agent claude-code: {sample.SECOND_PROMPT}: failed
  model: chat claude-sonnet-4-5: 16246 in, 97 out
  tool: execute_tool Bash: {sample.MASKED}
""".splitlines()

# A viewer's list of traces: the session, the prompt, and the turn's input and output tokens.
ROWS = [
    (sample.SESSION, sample.FIRST_PROMPT, 110048, 1297),
    (sample.SESSION, sample.SECOND_PROMPT, 16246, 97),
]

KINDS = {"invoke_agent": "agent", "execute_tool": "tool", "chat": "model"}


@dataclass
class Span:
    trace: str
    id: str
    parent: str | None
    start: int | str
    name: str
    kind: str | None
    session: str | None
    input: str | None
    tokens: tuple[int | None, int | None]
    failed: bool


def plain_span(attributes: dict, **members: object) -> Span:
    """For a backend that keeps attributes as they are, and reads no meaning into them."""
    return Span(
        kind=KINDS.get(attributes.get("gen_ai.operation.name")),
        session=attributes.get("session.id"),
        input=attributes.get("input.value"),
        tokens=tuple(attributes.get(f"gen_ai.usage.{way}_tokens") for way in ("input", "output")),
        **members,
    )


def outline(spans: list[Span], parent: Span | None = None, indent: str = "") -> Iterator[str]:
    for span in spans:
        if (span.trace, span.parent) == (parent.trace, parent.id) if parent else not span.parent:
            tokens = any(span.tokens) and "{} in, {} out".format(*span.tokens)
            parts = span.kind, span.name, span.input, tokens, span.failed and "failed"
            yield indent + ": ".join(filter(None, parts))
            yield from outline(spans, span, indent + "  ")


def compare(what: str, expected: object, found: object) -> Iterator[str]:
    if expected != found:
        yield f"{what}: expected {expected}, found {found}"


def compare_spans(spans: list[Span]) -> Iterator[str]:
    found = list(outline(sorted(spans, key=lambda span: span.start)))
    yield from (line for line in difflib.ndiff(SPANS, found) if line[0] in "+-")
    yield from compare("spans", len(SPANS), len(spans))
    yield from compare("traces", len(ROWS), len({span.trace for span in spans}))
    yield from compare("sessions", {sample.SESSION}, {span.session for span in spans})


def compare_records(records: list[dict]) -> Iterator[str]:
    """Each record is its attributes, with its "severity" and "body"."""
    yield from compare("records", sample.N_ITEMS, len(records))
    sessions = {record.get("agent.session.id") for record in records}
    yield from compare("sessions", {sample.SESSION}, sessions)
    texts = {(record["severity"], record["body"]) for record in records}
    ordinary = {
        ("INFO", text) for text in (sample.FIRST_PROMPT, sample.SECOND_PROMPT, sample.MASKED)
    }
    yield from compare("missing records", set(), ordinary - texts)
    failures = {text for text in texts if text[0] != "INFO"}
    yield from compare("failures", {("WARN", sample.TEST), ("ERROR", sample.OUTAGE)}, failures)
    tokens = sum(int(record.get("gen_ai.usage.input_tokens", 0)) for record in records)
    yield from compare("input tokens", sum(row[2] for row in ROWS), tokens)
