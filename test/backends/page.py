"""Reads the code blocks of docs/backends.md, so that what is tested is what the page says."""

import re
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/backends.md"


def blocks(heading: str) -> dict[str, str]:
    """The blocks under a heading, by their language."""
    section = re.search(
        rf"^##+ {re.escape(heading)}\n(.*?)(?=^##|\Z)", PAGE.read_text(), re.MULTILINE | re.DOTALL
    )
    if not section:
        raise SystemExit(f"{PAGE}: no heading '{heading}'")
    return dict(re.findall(r"^```(\w+)\n(.*?)^```", section[1], re.MULTILINE | re.DOTALL))
