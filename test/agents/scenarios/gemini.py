"""What only Gemini CLI does."""

from dataclasses import replace

from drivers.gemini import Gemini
from model.reply import Usage
from script import UNTYPED, Opener, Run, Scenario, Step, Turn, summary, turn

from .common import job
from .registry import scenario

own = scenario("gemini")


def draft_and_summary() -> list[Step]:
    return [Step(text=f"Draft {UNTYPED}.", optional=True), summary()]


@own
def attachments(agent: Gemini) -> Scenario:
    return Scenario([Run([turn("Look at @notes.txt and @dot.png")])])


@own
def compress(agent: Gemini) -> Scenario:
    turns = [job(agent, "first"), Turn("/compress", draft_and_summary(), Opener.COMPACT)]
    return Scenario([Run([*turns, turn("Go on")], interface="interactive")])


@own
def kept_history(agent: Gemini) -> Scenario:
    """It compacts by itself, and writes the prompt that it keeps again, with its file."""
    long = job(agent, "first")
    long.steps[-1].text += "".join(f" w{number}" for number in range(400))
    last_straw = replace(agent.shell("echo second"), usage=Usage(input=agent.context_limit))
    kept = turn("Use @notes.txt for it", last_straw, *draft_and_summary())
    return Scenario([Run([long, kept], interface="interactive")])


@own
def refusal(agent: Gemini) -> Scenario:
    failed = Turn("Say hello", [agent.shell("echo first"), Step(status=400)])
    return Scenario([Run([failed], interface="interactive")])
