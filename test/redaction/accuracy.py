#!/usr/bin/env python3
"""Hold `harness-telemetry redact` to its accuracy targets: accuracy.py SHARED CLI [SEED]"""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path

SKIP = 77
N_CASES = 40_000


def strings_of(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value.replace("\0", " ")
    elif isinstance(value, (dict, list)):
        for member in value.values() if isinstance(value, dict) else value:
            yield from strings_of(member)


def report(measure: str, passed: list[bool], target: float) -> bool:
    percent = 100 * sum(passed) / len(passed)
    print(f"{measure:24} {percent:7.3f}% of {len(passed):6}, target {target}%")
    return percent >= target


def main() -> int:
    shared, command = Path(sys.argv[1]), [sys.argv[2], "redact", "-z"]
    if not (shared / "redaction").is_dir():
        print(f"skipped: no shared data in {shared}")
        return SKIP
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(shared / "redaction"))
    from score import leaked, redact
    from secret_cases import cases

    seed = int(sys.argv[3]) if len(sys.argv) > 3 else 1
    generated = list(itertools.islice(cases(seed), N_CASES))
    results = list(zip(generated, redact(command, [c["text"] for c in generated]), strict=True))
    masked = [not leaked(secret, out) for case, out in results for secret in case["secrets"]]
    kept = [all(part in out for part in case["keep"]) for case, out in results if case["secrets"]]
    unchanged = [out == case["text"] for case, out in results if not case["secrets"]]

    with open(shared / "corpus" / "items.jsonl", encoding="utf-8") as lines:
        items = [set(strings_of(json.loads(line))) for line in lines]
    texts = list(set().union(*items))
    altered = {text for text, out in zip(texts, redact(command, texts), strict=True) if out != text}

    met = [
        report("secrets masked", masked, 99.5),
        report("context kept", kept, 99),
        report("look-alikes unchanged", unchanged, 100),
        report("real items unchanged", [not item & altered for item in items], 99.8),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
