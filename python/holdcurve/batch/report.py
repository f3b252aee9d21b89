"""What became of each chart in a batch."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from .._text import printable

_STATUSES = ("rendered", "skipped", "failed")


class Result(NamedTuple):
    """One chart's outcome. A skipped chart's output was up to date."""

    input: Path
    output: Path
    status: Literal["rendered", "skipped", "failed"]
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Report:
    """The results, in the order of the inputs."""

    results: list[Result]
    seconds: float

    @property
    def failed(self) -> list[Result]:
        """The results of the charts that have no new output."""
        return [result for result in self.results if result.status == "failed"]

    def counts(self) -> dict[str, int]:
        """How many charts were rendered, skipped and failed."""
        counts: Counter[str] = Counter(result.status for result in self.results)
        return {status: counts[status] for status in _STATUSES}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self.counts().items())
        failures = (printable(f"{result.input}: {result.error}") for result in self.failed)
        warned = sum(bool(result.warnings) for result in self.results)
        note = f"; {warned} with warnings, which report= or --report writes out" if warned else ""
        return "\n".join([*failures, f"{counts} in {self.seconds:.1f} s{note}"])

    def to_json(self) -> str:
        """The counts, the time and every result."""
        results = [result._asdict() for result in self.results]
        report = {**self.counts(), "seconds": self.seconds, "results": results}
        return json.dumps(report, indent=1, default=str)
