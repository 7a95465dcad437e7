"""What the scripted model answers, in no provider's format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
Events = Iterator[tuple[str | None, Any]]


@dataclass
class Usage:
    """The tokens of one call of the model. `input` includes `cached`."""

    input: int = 0
    cached: int = 0
    output: int = 0


@dataclass
class ToolUse:
    """A call of a tool. A string as `arguments` is the input of a free-form tool."""

    name: str
    arguments: Any
    namespace: str | None = None
    id: str = ""


@dataclass
class Reply:
    id: str
    usage: Usage
    text: str = ""
    tools: list[ToolUse] = field(default_factory=list)
