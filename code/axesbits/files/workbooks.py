"""One sheet of an xlsx workbook as rows of text. Dates become ISO 8601; numbers keep their leading zeros."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from axesbits.files.choices import NeedsChoice, listing
from axesbits.files.limits import MOST_BYTES, refuse_cells
from axesbits.words import say

DAMAGED = (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, TypeError, EOFError, IndexError)


def read_sheet(path: Path, wanted: str | None, most_rows: int) -> tuple[list[list[str]], dict[str, object]]:
    """The rows of the sheet asked for, or else of the only one with a table, and which of how many it is."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if "xl/workbook.xml" not in archive.namelist():
                raise ValueError(say("files.other_zip", file=path.name))
        if size > MOST_BYTES:
            raise ValueError(
                say("files.big_workbook", file=path.name, size=size / 1e6, most=MOST_BYTES / 1e6)
            )
        with warnings.catch_warnings(), path.open("rb") as file:
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, not values
            with pd.ExcelFile(file, engine="openpyxl") as workbook:
                sheet = _choose(workbook.book.worksheets, wanted, path.name)
                rows, count = list(_rows(sheet)), len(workbook.book.worksheets)
    except DAMAGED:
        raise ValueError(say("files.damaged", file=path.name)) from None
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    refuse_cells(path.name, len(rows), width, most_rows)
    for row in rows:
        row += [""] * (width - len(row))
    return rows, {"sheet": sheet.title, "sheets": count}


def _choose(sheets: list[Any], wanted: str | None, name: str) -> Any:
    if wanted is None:
        # A cover or a page of notes has one column, or few rows of several.
        shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
        widths = {sheet: [sum(map(bool, row)) for row in islice(_rows(sheet), 100)] for sheet in shown}
        tables = [sheet for sheet in shown if sum(width > 1 for width in widths[sheet]) > 1]
        found = tables or [sheet for sheet in shown if any(widths[sheet])] or shown[:1]
        if len(found) == 1:
            return found[0]
        titles = [sheet.title for sheet in found]
        message = say("files.which_sheet", file=name, sheets=listing(titles))
        raise NeedsChoice(message, [("--sheet", title) for title in titles])
    titles = [sheet.title for sheet in sheets]
    for names in (titles, [str(number + 1) for number in range(len(sheets))]):
        if str(wanted) in names:
            return sheets[names.index(str(wanted))]
    raise ValueError(say("files.unknown_sheet", file=name, sheet=wanted, sheets=listing(titles)))


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for cells in sheet.iter_rows():
        row = ["" if cell.value is None else _text(cell.value, cell.number_format or "") for cell in cells]
        while row and not row[-1]:
            row.pop()
        yield row


def _text(value: object, style: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if abs(value) >= 1e16 or value != int(value):
            return repr(value)
        return str(int(value)).zfill(len(style) if re.fullmatch("0+", style) else 0)
    if isinstance(value, datetime):
        moment = (value + timedelta(seconds=0.5)).replace(
            microsecond=0
        )  # Excel's times are rounded fractions
        if moment.date() == date(1900, 1, 1):  # how 24:00 and later are stored
            return _clock(moment - datetime(1899, 12, 31))
        return str(moment if moment.time() != time() or "h" in style.lower() else moment.date())
    if isinstance(value, time):
        return _clock(datetime.combine(date.min, value) - datetime.min)
    return _clock(value) if isinstance(value, timedelta) else str(value)


def _clock(span: timedelta) -> str:
    minutes, seconds = divmod(round(span.total_seconds()), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
