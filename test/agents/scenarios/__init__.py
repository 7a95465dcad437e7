"""Importing a module registers its scenarios."""

from . import claude_code, codex, common, consent, copilot, crush, gemini, opencode, pi  # noqa: F401
from .registry import scenarios_of  # noqa: F401
