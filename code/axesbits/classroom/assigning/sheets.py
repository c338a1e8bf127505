"""Tables for a spreadsheet, in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

Row = Sequence[str | float | None]

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What Excel would read as a number, date, time or truth value: 007, 3-1, 1E5, MAR1, TRUE.
CONVERTED = re.compile(
    rf"(?i)[$₩(.]?\d[\d\s.,:/%()e+년월일-]*( [ap]m?|{MONTH}[\d -]*)?|{MONTH}[\d ,.-]*\d|true|false"
)
SHOWN_AS_TYPED = re.compile(r"0|[1-9]\d{0,10}")  # from twelve digits Excel shows 2.02E+11


def guarded(text: str, plain: bool = False) -> str:
    """A CSV cell that Excel neither runs nor, unless `plain`, converts. Most text needs no change."""
    if text.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{text}"
    if not plain and CONVERTED.fullmatch(text) and not SHOWN_AS_TYPED.fullmatch(text):
        return f'="{text}"'
    return text


def as_csv(rows: Sequence[Row], plain: bool = False) -> bytes:
    """Our headings, then the data, in UTF-8 with the byte-order mark by which Excel knows it."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(rows[0])
    writer.writerows(
        [guarded(cell, plain) if isinstance(cell, str) else cell for cell in row] for row in rows[1:]
    )
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Sequence[Row]) -> bytes:
    """One sheet, with its headings and first two columns kept in view."""
    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if number == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(str(value or "").encode("utf-8")) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(40, max(6, longest + 2))
    sheet.freeze_panes = "C2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
