"""The registry of agents."""

from .claude_code import ClaudeCode
from .codex import Codex
from .crush import Crush
from .pi import Pi

DRIVERS = {driver.name: driver for driver in (ClaudeCode(), Codex(), Crush(), Pi())}
