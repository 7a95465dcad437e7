#!/usr/bin/env python3
"""Score `harness-telemetry redact` on sets of templates: sets.py [-v] CLI [SET]...

A set has a template on each line, under a `## class` heading. ¶ is a line break. {a24} stands for
24 made-up characters of an alphabet below, and {pw} for a value of one of the makers. What stands
in «» is secret, and «pw» is short for «{pw}». A template with no secret is a look-alike.
"""

import argparse
import random
import re
import string
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

N_FILLS = 10
RUN = 8  # a secret has leaked if so many of its characters in a row survive
# What the rules reach on all the sets together. These guard against regressions, and are no
# measure of accuracy, since the rules have met these sets.
FLOORS = {"masked": 97, "weakest": 88, "kept": 98.5, "unaltered": 98}

Results = dict[str, list[bool]]

ALNUM = string.ascii_letters + string.digits
ALPHABETS = {
    "a": ALNUM,
    "b": ALNUM + "+/",
    "u": ALNUM + "-_",
    "s": ALNUM + "!#%&*+?@^~()",
    "c": string.ascii_uppercase + "234567",
    "l": string.ascii_lowercase,
    "n": string.ascii_lowercase + string.digits,
    "h": "0123456789abcdef",
    "H": "0123456789ABCDEF",
    "d": string.digits,
}
WORDS = """acorn amber anchor autumn badger bamboo blue breeze cactus canyon castle cherry cobalt
comet copper coral dragon eagle ember falcon fjord forest fox frost galaxy garden ginger harbor
hazel island jaguar jungle kiwi lemon lotus lunar mango maple marble meadow monkey night ocean olive
orbit panda pepper pirate pixel purple quartz rabbit raven river rocket silver sky spring storm
summer sunset tiger tulip velvet violet walnut willow winter wizard yellow zebra"""
# W and w are a word with and without a capital, 9 is a number and ! a symbol.
PASSWORDS = {
    "pw": "W9! WW9! W!9 WW!9 W!W9 w9!W W9!w w!W9 ww9! W!w9 !WW9",
    "px": "w9! w!9 w-w-9 W-W-9! w_w9 Ww9! W9W! w!w9 W9 WW9 W-w-9",
    "lw": "ww9 ww9 w9w",
    "ph": "w-w-w w-w-w-w",
}


def made_up(rng: random.Random, kind: str) -> str:
    words = WORDS.split()

    def part(letter: str) -> str:
        if letter == "9":
            return str(
                rng.choice([rng.randint(1, 99), rng.randint(10, 999), rng.randint(1960, 2030)])
            )
        if letter == "!":
            return rng.choice("!!!@@##$%&*?_-.+")
        if letter in "wW":
            return rng.choice(words) if letter == "w" else rng.choice(words).capitalize()
        return letter

    if kind in PASSWORDS:
        return "".join(map(part, rng.choice(PASSWORDS[kind].split())))
    if kind == "uuid":
        return "-".join(made_up(rng, f"h{n}") for n in (8, 4, 4, 4, 12))
    if kind[0] == "w":
        return " ".join(rng.choices(words, k=int(kind[1:])))
    return "".join(rng.choices(ALPHABETS[kind[0]], k=int(kind[1:])))


def fill(rng: random.Random, template: str) -> list[str]:
    """Context and secrets in turn."""
    kind = rf"({'|'.join(PASSWORDS)}|uuid|[w{''.join(ALPHABETS)}]\d+)"
    template = re.sub(f"«{kind}»", r"«{\1}»", template).replace("¶", "\n")
    return re.split("[«»]", re.sub(rf"\{{{kind}\}}", lambda m: made_up(rng, m[1]), template))


def cases(path: Path) -> Iterator[tuple[str, list[str]]]:
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            heading = line[3:]
        elif line and heading:
            rng = random.Random(line)
            yield from ((heading, fill(rng, line)) for _ in range(N_FILLS))


def is_masked(secret: str, output: str) -> bool:
    return not any(secret[i : i + RUN] in output for i in range(max(1, len(secret) - RUN + 1)))


def is_kept(context: list[str], output: str) -> bool:
    words = iter(re.findall(r"\w+", output))
    return all(word in words for part in context for word in re.findall(r"\w+", part))


def judge(cli: str, path: Path, verbose: bool) -> Results:
    """Whether each case passed, by measure, and whether it was masked, by its class."""
    filled = list(cases(path))
    texts = "".join("".join(parts) + "\0" for _, parts in filled).encode()
    outputs = subprocess.check_output([cli, "redact", "-z"], input=texts, env={}).decode()
    results: Results = defaultdict(list)
    for (heading, parts), output in zip(filled, outputs.split("\0")[:-1], strict=True):
        if len(parts) == 1:
            checks = {"unaltered": output == parts[0]}
        else:
            masked = all(is_masked(secret, output) for secret in parts[1::2])
            checks = {"masked": masked, "kept": is_kept(parts[::2], output)}
            results[f"{path.stem}/{heading}"].append(masked)
        for measure, passed in checks.items():
            results[measure].append(passed)
            if verbose and not passed:
                print(f"not {measure}: {output!r}")
    return results


def report(name: str, results: Results) -> dict[str, float]:
    percents = {key: 100 * sum(passed) / len(passed) for key, passed in results.items()}
    percents["weakest"] = min(percent for key, percent in percents.items() if "/" in key)
    n_templates = (len(results["masked"]) + len(results["unaltered"])) // N_FILLS
    figures = ", ".join(f"{measure} {percents[measure]:.1f}%" for measure in FLOORS)
    print(f"{name}: {n_templates} templates, {figures}")
    return percents


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each failure")
    parser.add_argument("cli")
    parser.add_argument("sets", nargs="*", type=Path, help="by default, all of sets/")
    args = parser.parse_args()
    pooled: Results = defaultdict(list)
    for path in args.sets or sorted(Path(__file__).with_name("sets").iterdir()):
        results = judge(args.cli, path, args.verbose)
        report(path.stem, results)
        for key, passed in results.items():
            pooled[key] += passed
    percents = report("all", pooled)
    return 0 if all(percents[measure] >= floor for measure, floor in FLOORS.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
