"""The flags that say how a file is to be read. Each is a keyword of `read_days` or `read_points`."""

import argparse
from dataclasses import fields
from inspect import signature
from typing import Any

from axesbits.files.hourly.options import CHOICES, Options
from axesbits.files.points import read_points

ORDER_MEANINGS = {"day": "1 February 2003", "month": "2 January 2003", "year": "3 February 2001"}


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    """For any table, a roster included."""
    add = parser.add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook, by name or by number from 1")
    add("--separator", metavar="MARK", help="comma, semicolon, tab, space, bar, or any one character")
    add("--encoding", metavar="NAME", help="that of a text file, such as utf-8, cp949 or cp1252")


def add_day_flags(parser: argparse.ArgumentParser) -> None:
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
        "keep each as a row of its own (with a column per hour), or take the mean of each hour's readings",
    )
    add("--absent-as-zero", action="store_true", help="count an hour with no row, or a blank cell, as zero")
    add("--keep-negative", action="store_true", help="take negative values as real, not as missing")
    order = parser.add_mutually_exclusive_group()
    for first, meaning in ORDER_MEANINGS.items():
        order.add_argument(
            f"--{first}-first", dest="first", action="store_const", const=first, help=f"01/02/03 is {meaning}"
        )
    add("--date", metavar="COLUMN", help="the column of dates or timestamps, or any that names the days")
    add("--hour", metavar="COLUMN", help="the column of hours")
    add("--time-format", metavar="FORMAT", help="how one column's times are written: '%%d.%%m.%%Y %%Hh%%M'")
    add("--hour-marks", choices=CHOICES["hour_marks"], help="which end of its hour 8:00 marks")
    add("--timezone", metavar="ZONE", help="convert times with an offset or Z to a zone such as Asia/Seoul")
    _add_number_table_flags(parser)


def add_point_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    names: dict[str, Any] = {"metavar": "A,B,…", "action": "append", "default": []}
    add("--columns", help="the coordinates, by name or as '#3' for the third column", **names)
    add("--ignore", help="columns that are not coordinates", **names)
    add("--skip-incomplete", action="store_true", help="leave out rows in which a coordinate is not a number")
    _add_number_table_flags(parser)


def day_keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of `read_days`."""
    where: dict[str, list[str]] = {}
    for condition in arguments.where:
        column, equals, value = condition.partition("=")
        if not equals or not column.strip():
            raise ValueError(f"--where takes COLUMN=VALUE, as in --where station=Central, not “{condition}”")
        where.setdefault(column, []).append(value)
    names = {option.name for option in fields(Options)}
    return {name: value for name, value in vars(arguments).items() if name in names} | {"where": where}


def point_keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of `read_points`."""
    names = set(signature(read_points).parameters) - {"path"}
    return {name: value for name, value in vars(arguments).items() if name in names}


def _add_number_table_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--header-row", type=int, metavar="N", help="the row that names the columns, or 0 if none does")
    add("--decimal", choices=CHOICES["decimal"], help="the decimal mark, if 1,234 could be read either way")
    add("--as-is", action="store_true", help="take no row for a total, fill in no label, and turn no table")
    add_table_flags(parser)
