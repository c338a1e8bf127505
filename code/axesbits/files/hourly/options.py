"""The choices that settle how a file of hourly counts is read, and the flags that give them."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

CHOICES = {
    "repeats": ("sum", "drop", "keep"),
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

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}")


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--value", metavar="NAME", help="the column of counts, or the kind of count if each hour has several")
    add(
        "--where",
        metavar="COLUMN=VALUE",
        action="append",
        default=[],
        help="keep the rows with exactly this value; repeat it for other columns, or for other values of one",
    )
    add(
        "--repeats",
        choices=CHOICES["repeats"],
        help="when a time has several rows: sum them, drop the days on which they differ, "
        "or (with a column per hour) keep each as a day of its own",
    )
    add("--absent-as-zero", action="store_true", help="count an hour with no row, or a blank cell, as zero")
    order = parser.add_mutually_exclusive_group()
    for first, meaning in zip(
        CHOICES["first"], ("1 February 2003", "2 January 2003", "3 February 2001"), strict=True
    ):
        order.add_argument(
            f"--{first}-first", dest="first", action="store_const", const=first, help=f"01/02/03 is {meaning}"
        )
    add("--date", metavar="COLUMN", help="the column of dates or timestamps, or any that names the days")
    add("--hour", metavar="COLUMN", help="the column of hours")
    add(
        "--hour-marks",
        choices=CHOICES["hour_marks"],
        help="whether 8:00 marks the start or the end of its hour",
    )
    add(
        "--timezone",
        metavar="ZONE",
        help="convert times that carry an offset or Z to a zone such as Asia/Seoul",
    )
    add(
        "--decimal",
        choices=CHOICES["decimal"],
        help="the decimal mark, if 1.234 or 1,234 could be read either way",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook, by name or by number from 1")


def from_flags(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of `read_days`."""
    where: dict[str, list[str]] = {}
    for condition in arguments.where:
        column, equals, value = condition.partition("=")
        if not equals or not column.strip():
            raise ValueError(f"--where takes COLUMN=VALUE, as in --where station=Central, not “{condition}”")
        where.setdefault(column, []).append(value)
    return {option.name: getattr(arguments, option.name) for option in fields(Options)} | {"where": where}
