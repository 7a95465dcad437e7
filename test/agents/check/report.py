"""Prints each scenario's verdict, and the totals."""

from collections import Counter


class Report:
    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()

    def skip(self, name: str, reason: str) -> None:
        self.totals["skipped"] += 1
        print(f"skip  {name}: {reason}", flush=True)

    def add(self, name: str, results: dict[str, list[str]]) -> None:
        """`results` has the differences that each command showed."""
        commands: dict[str, list[str]] = {}
        for command, differences in results.items():
            for difference, count in Counter(differences).items():
                text = f"{difference} ({count} times)" if count > 1 else difference
                commands.setdefault(text, []).append(command)

        self.totals["failed" if commands else "passed"] += 1
        print(f"{'FAIL' if commands else 'ok  '}  {name}", flush=True)
        for text, names in commands.items():
            print(f"      {', '.join(names)}: {text}", flush=True)

    def close(self) -> int:
        """Returns the exit status."""
        print(", ".join(f"{self.totals[word]} {word}" for word in ("passed", "failed", "skipped")))
        return 1 if self.totals["failed"] else 0
