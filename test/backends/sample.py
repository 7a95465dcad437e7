"""The demo's made-up session: how to export it, and what it holds."""

import subprocess
from pathlib import Path

MAKE_TRANSCRIPT = Path(__file__).resolve().parents[1] / "demo/make-transcript"
OPT_IN = "[harness.demo]\nexport_telemetry = true\n"

SESSION = "7c1e4b0a-52d3-4f86-a9b1-3e6d20c8f415"
FIRST_PROMPT = "Invoice totals are a cent off. Find out why and fix it."
SECOND_PROMPT = "Push it and open a pull request."
TEST = "go test ./invoice/..."
MASKED = "GH_TOKEN=[REDACTED] gh pr create --fill"
OUTAGE = "server_error (529): API Error: 529 Overloaded"
N_ITEMS = 22


def export(
    cli: Path, folder: Path, config: str, environment: dict[str, str], *others: Path
) -> subprocess.CompletedProcess[str]:
    """Exports the session, and any other inputs, under `config` and an opt-in."""
    subprocess.run([MAKE_TRANSCRIPT, folder / "sample"], check=True, stdout=subprocess.DEVNULL)
    (folder / "harness.toml").write_text(config + OPT_IN)
    command = [cli, "export", "--config", "harness.toml", "--harness", "demo", "sample", *others]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
