"""Cuts the vendors' own text out of a record, and leaves its shape."""

import re
from typing import Any

from drivers.driver import Driver
from script import PRIVATE, UNTYPED

CUT = "[cut]"
# A reader may know a notice by how it opens, so a long line keeps this many words.
OPENING_WORDS = 16


def cut(value: Any, driver: Driver, in_boilerplate: bool = False) -> Any:
    if isinstance(value, dict):
        in_boilerplate = in_boilerplate or driver.is_boilerplate(value)
        return {
            key: empty(v) if key in driver.boilerplate_keys else cut(v, driver, in_boilerplate)
            for key, v in value.items()
        }
    if isinstance(value, list):
        return [cut(element, driver, in_boilerplate) for element in value]
    if isinstance(value, str) and " " in value:
        return CUT if in_boilerplate else "\n".join(map(shorten, value.split("\n")))
    return value


def empty(value: Any) -> Any:
    if isinstance(value, str):
        return CUT
    return type(value)() if isinstance(value, (dict, list)) else value


def shorten(line: str) -> str:
    words = line.split(" ")
    if len(line.split()) <= OPENING_WORDS or UNTYPED in line or PRIVATE in line:
        return line
    closing_tag = re.search(r"(</[\w-]+>)?$", line).group()
    return " ".join([*words[:OPENING_WORDS], CUT]) + closing_tag
