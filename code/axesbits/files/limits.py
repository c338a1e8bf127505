"""The largest files that are read. docs/files.md gives the time and memory that they take."""

from axesbits.words import say

MOST_BYTES = 500_000_000  # a text file, or a workbook once unzipped
MOST_ROWS = 20_000_000
MOST_CELLS = 120_000_000
MOST_COLUMNS = 16_384  # as in Excel


def refuse_cells(name: str, rows: int, columns: int, most_rows: int) -> None:
    if rows > most_rows:
        raise ValueError(say("files.too_many_rows", file=name, most=most_rows))
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        limits = {"cells": MOST_CELLS, "widest": MOST_COLUMNS}
        raise ValueError(say("files.too_many_cells", file=name, rows=rows, columns=columns, **limits))
