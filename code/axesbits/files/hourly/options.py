"""The choices that settle how a file of hourly counts is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

CHOICES = {
    "repeats": ("sum", "drop", "keep", "mean"),
    "first": ("day", "month", "year"),
    "hour_marks": ("start", "end"),
    "decimal": ("point", "comma"),
}


@dataclass(frozen=True)
class Options:
    """Each field is the flag of the same name; `first="day"` is --day-first."""

    value: str | None = None
    where: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    repeats: str | None = None
    absent_as_zero: bool = False
    first: str | None = None
    date: str | None = None
    hour: str | None = None
    hour_marks: str | None = None
    timezone: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    time_format: str | None = None
    separator: str | None = None
    encoding: str | None = None
    keep_negative: bool = False
    as_is: bool = False

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}")
