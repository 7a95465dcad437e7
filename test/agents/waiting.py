"""Waiting for a condition that nothing announces."""

import time
from collections.abc import Callable

# No scenario, and so no span, takes this many seconds.
DEADLINE = 60


class Stuck(Exception):
    """Something that the script counts on did not happen."""


def until[T](condition: Callable[[], T], what: str, seconds: float = DEADLINE) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise Stuck(f"gave up waiting for {what}")
        time.sleep(0.005)
    return result
