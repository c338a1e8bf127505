"""Every number that the textbook prints, beside the number that this package computes for it."""

import csv
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Literal

from axesbits.book.printed.chapter1 import chapter_1
from axesbits.book.printed.chapter2 import chapter_2

Agreement = Literal["digits", "tolerance", "differs"]


@dataclass(frozen=True)
class PrintedNumber:
    """One row of `printed.csv`. `printed` stays text, because its last digit matters."""

    id: str
    printed: str
    tolerance: float
    meaning: str
    computed: float

    @property
    def gap(self) -> float:
        return abs(self.computed - float(self.printed))

    @property
    def agreement(self) -> Agreement:
        """Whether the computed number rounds to the printed one, is only within tolerance, or is neither."""
        printed = Decimal(self.printed)
        if self.gap > self.tolerance:
            return "differs"
        return "digits" if Decimal(self.computed).quantize(printed) == printed else "tolerance"

    @property
    def shown(self) -> str:
        """The computed number, with one more digit than was printed."""
        if isinstance(self.computed, int):
            return str(self.computed)
        if "e" in self.printed:
            return f"{self.computed:.2e}"
        return f"{self.computed:.{len(self.printed.partition('.')[2]) + 1}f}"


def compute() -> dict[str, float]:
    """{id: value}, from the data recipes alone."""
    values = (*chapter_1(), *chapter_2())
    return {name: value if isinstance(value, int) else float(value) for name, value in values}


def compare() -> list[PrintedNumber]:
    """The rows of `printed.csv`, in order, each with its computed value."""
    computed = compute()
    with Path(__file__).with_name("printed.csv").open(encoding="utf-8", newline="") as file:
        return [
            PrintedNumber(
                row["id"], row["printed"], float(row["tolerance"]), row["meaning"], computed[row["id"]]
            )
            for row in csv.DictReader(file)
        ]
