"""A scenario as data: what the user does, what the model answers, and what comes of each call."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from model.reply import ToolUse, Usage

# Marks all that nobody typed: tool output, file bodies, instructions and the model's own text.
UNTYPED = "okapi"
# Marks the prompts, commands and file names of work in the folder that opts out.
PRIVATE = "narwhal"
# Stands for the sandbox's folder, in scripts and in recordings.
ROOT = "/SCRATCH"


@dataclass
class Call:
    """A tool call, as it really went."""

    name: str  # Empty if any name will do.
    text: str = ""  # A part of its summary.
    failed: bool | None = False  # None if the agent does not record it.
    exit_code: int | None = None
    seconds: float = 0  # It took at least this long.
    awaited: bool = True  # Its turn does not end before it does.
    subagent: Subagent | None = None
    optional: bool = False  # An export may leave it out.
    withheld: bool = False
    nested: bool = False  # It may lie under the script that made it.


class Meanwhile(Enum):
    """What the user does while a step's command runs. A string in its place is typed."""

    INTERRUPT = auto()
    KILL = auto()


@dataclass
class Step:
    """One request to the model, and its answer."""

    tools: list[ToolUse] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    text: str = ""
    status: int = 200
    usage: Usage = field(default_factory=Usage)  # The scenario fills in what is zero.
    meanwhile: Meanwhile | str | None = None
    compacts: bool = False  # The answer is a summary that replaces the context.
    optional: bool = False  # An export may leave the call of the model out.
    withheld: bool = False


@dataclass
class Subagent:
    """A conversation of its own. The model knows its requests by `cue`."""

    cue: str
    steps: list[Step]


class Opener(Enum):
    PROMPT = auto()
    COMPACT = auto()  # The user asks for a compaction.
    COMMAND = auto()  # The user runs `text` in a shell, as with `!`.
    AGENT = auto()  # The agent goes on by itself, when background work ends.


@dataclass
class Turn:
    text: str
    steps: list[Step]
    opener: Opener = Opener.PROMPT
    calls: list[Call] = field(default_factory=list)  # Those that the user makes.
    attachment: str = ""  # A file that the user adds, in the agent's own way.
    recorded_text: str = ""  # The part of `text` that the agent keeps, if not all.
    stopped: bool = False  # The agent gives up at a limit of its own.


class Begin(Enum):
    NEW = auto()
    RESUME = auto()  # These two go on from the session of the run before.
    FORK = auto()


@dataclass
class Run:
    """One process of the agent. With no turns, `arguments` are a command of its own, in which
    SESSION stands for the last session."""

    turns: list[Turn]
    folder: str = "shop"
    begin: Begin = Begin.NEW
    interface: str = "headless"  # Or "interactive", or another of the driver's.
    arguments: list[str] = field(default_factory=list)
    stdin: str = ""
    branch: str | None = "main"  # None if it changes on the way.
    withheld: bool = False


@dataclass
class Scenario:
    runs: list[Run]
    inputs: tuple[str, ...] = ("store",)  # What is exported: "store", "stream" or both.
    files: dict[str, str] = field(default_factory=dict)  # More files, under the home folder.
    worktrees: dict[str, str] = field(default_factory=dict)  # Each one's repository.
    environment: dict[str, str] = field(default_factory=dict)
    retries: int = 0
    mcp: bool = False
    helpers: list[Subagent] = field(default_factory=list)  # Those that no call launches.
    whole: bool = False  # Its recording keeps even the records that are only boilerplate.

    def __post_init__(self) -> None:
        # No two calls of the model have the same tokens, so a `response` says which one it is.
        steps = self.steps() + [step for agent in self.subagents() for step in agent.steps]
        for number, step in enumerate(steps, 1):
            step.usage = Usage(step.usage.input or 1000 + number, 400, 20 + number)

    def steps(self) -> list[Step]:
        """Those of the main conversation, in order."""
        return [step for run in self.runs for turn in run.turns for step in turn.steps]

    def subagents(self) -> list[Subagent]:
        return [*launched_by(self.steps()), *self.helpers]


def launched_by(steps: list[Step]) -> Iterator[Subagent]:
    for call in (call for step in steps for call in step.calls):
        if call.subagent:
            yield call.subagent
            yield from launched_by(call.subagent.steps)


def answer() -> Step:
    return Step(text=f"Model text {UNTYPED}.")


def summary() -> Step:
    """Some agents look for the tags, and OpenCode for the heading."""
    return Step(text=f"<summary>\n## Objective\nSummary {UNTYPED}.\n</summary>", compacts=True)


def use(name: str, arguments: object, *calls: Call) -> Step:
    return Step([ToolUse(name, arguments)], list(calls))


def together(*steps: Step) -> Step:
    """One answer that has some text, and then makes the calls of all these steps."""
    tools = [tool for step in steps for tool in step.tools]
    return Step(tools, [call for step in steps for call in step.calls], answer().text)


def turn(text: str, *steps: Step, **more: object) -> Turn:
    """A prompt, these steps, and a last answer."""
    return Turn(text, [*steps, answer()], **more)
