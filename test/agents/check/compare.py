"""Pairs what arrived with what the script did, and says where they differ."""

from collections.abc import Iterator

from model.reply import Json

from .signals import Signals
from .truth import INPUT_TOKENS, PRESENT, Item


class Comparison:
    def __init__(self, truth: list[Item], signals: Signals) -> None:
        self.truth = truth
        self.spans = {span.id: span for span in signals.spans()}
        self.unpaired = sorted(signals.lines(), key=lambda line: line["time"])
        self.pairs: dict[Item, Json] = {}
        # Items with no text look alike, so each takes the line that fits it best.
        for item in sorted(truth, key=lambda item: (not item.required, not item.is_turn)):
            if candidates := [line for line in self.unpaired if could_be(item, line)]:
                self.pairs[item] = min(candidates, key=lambda line: len([*self.faults(item, line)]))
                self.unpaired.remove(self.pairs[item])

    def missing(self) -> list[Item]:
        return [item for item in self.truth if item.required and item not in self.pairs]

    def differences(self) -> Iterator[str]:
        for item in self.missing():
            yield f"missing: {item}"
        for line in self.unpaired:
            yield f"not in the script: {describe(line)}"
        for item, line in self.pairs.items():
            for fault in self.faults(item, line):
                yield f"{item}: {fault}"

        traces = {(item.session, line["trace_id"]) for item, line in self.pairs.items()}
        n_sessions, n_traces = (len({pair[side] for pair in traces}) for side in (0, 1))
        if not n_sessions == n_traces == len(traces):
            yield f"the items of {n_sessions} session(s) are in {n_traces} trace(s)"

    def faults(self, item: Item, line: Json) -> Iterator[str]:
        if item.whole_text and line["body"].strip() != item.text:
            yield f"its text is {line['body']!r}"
        yield from wrong_attributes(item.attributes, line)
        if line.get("process.exit.code") and item.failed is False:
            yield f"it has the exit code {line['process.exit.code']}"

        span = self.spans.get(line["agent.item.id"])
        if item.has_span not in (None, bool(span)):
            yield "it has a span" if span else "it has no span"
        if not span:
            return
        if item.failed not in (None, span.failed):
            yield "its span failed" if span.failed else "its span did not fail"
        if span.seconds < item.seconds:
            yield f"its span lasts {span.seconds:.2f} s, not {item.seconds} s or more"
        if item.is_turn and span.parent:
            yield "its span has a parent"
        if item.parent in self.pairs and span.parent != self.pairs[item.parent]["agent.item.id"]:
            yield f"its span is not under {item.parent}"
        for fault in wrong_attributes(item.span_attributes, span.attributes):
            yield f"on its span, {fault}"


def name_of(line: Json) -> str:
    return line.get("agent.tool.name") or line.get("agent.mark.type", "")


def could_be(item: Item, line: Json) -> bool:
    return (
        item.kind == line["agent.item.kind"]
        and item.name in ("", name_of(line))
        and item.text in line["body"]
        and item.attributes.get(INPUT_TOKENS) in (None, line.get(INPUT_TOKENS))
    )


def describe(line: Json) -> str:
    return f"{name_of(line)} {line.get(INPUT_TOKENS, line['body'][:100])!r}"


def wrong_attributes(expected: dict[str, object], found: Json) -> Iterator[str]:
    if absent := [name for name in expected if name not in found]:
        yield f"it lacks {', '.join(absent)}"
    for name, value in expected.items():
        if name in found and value not in (PRESENT, found[name]):
            yield f"{name} is {found[name]!r}, not {value!r}"
