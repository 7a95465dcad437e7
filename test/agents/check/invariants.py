"""What holds for every export, whatever the script did."""

from collections import Counter
from collections.abc import Iterator

from script import PRIVATE, UNTYPED
from waiting import DEADLINE

from .signals import Signals

FORBIDDEN = {
    UNTYPED: "text that nobody typed",
    PRIVATE: "work that opted out",
    "payroll": "the folder that opted out",
}


def violations(signals: Signals) -> Iterator[str]:
    for word, meaning in FORBIDDEN.items():
        if places := [name for name, data in signals.raw().items() if word.encode() in data]:
            yield f"LEAK of {meaning}: {word!r} is in {', '.join(places)}"

    lines = {line["agent.item.id"]: line for line in signals.lines()}
    records = signals.log_records()
    spans = signals.spans()
    ids = {
        "line": Counter(line["agent.item.id"] for line in signals.lines()),
        "log record": Counter(record["agent.item.id"] for record in records),
        "span": Counter(span.id for span in spans),
    }
    for unit, counts in ids.items():
        if n_repeats := counts.total() - len(counts):
            yield f"{n_repeats} {unit}s repeat an ID"

    if ids["line"].keys() != ids["log record"].keys():
        yield "the events file and the logs hold different items"
    elif any(not record.items() <= lines[record["agent.item.id"]].items() for record in records):
        yield "a log record's attributes differ from its line's"

    for span in spans:
        if span.id not in lines:
            yield f"the span {span.name!r} has no line"
        if span.parent and not any((s.id, s.trace) == (span.parent, span.trace) for s in spans):
            yield f"the parent of the span {span.name!r} is not in its trace"
        if span.seconds > DEADLINE:
            yield f"the span {span.name!r} lasts {span.seconds:.0f} s, longer than the run"
