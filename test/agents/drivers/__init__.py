"""The registry of agents."""

from .claude_code import ClaudeCode
from .codex import Codex
from .crush import Crush
from .opencode import OpenCode, OpenCode1
from .pi import Pi

DRIVERS = {
    driver.name: driver
    for driver in (ClaudeCode(), Codex(), Crush(), OpenCode(), OpenCode1(), Pi())
}
