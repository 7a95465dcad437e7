"""The registry of agents."""

from .claude_code import ClaudeCode
from .codex import Codex
from .copilot import Copilot
from .crush import Crush
from .gemini import Gemini
from .opencode import OpenCode, OpenCode1
from .pi import Pi

DRIVERS = {
    driver.name: driver
    for driver in (
        ClaudeCode(),
        Codex(),
        Copilot(),
        Crush(),
        Gemini(),
        OpenCode(),
        OpenCode1(),
        Pi(),
    )
}
