"""A CSV, TSV or xlsx file as a grid of text, before anything is assumed about headers or types."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd

from axesbits.files import separators, workbooks
from axesbits.files.choices import shortened
from axesbits.files.limits import MOST_BYTES, MOST_ROWS, refuse_cells
from axesbits.words import say

ENCODINGS = ["utf_8", "utf_16", "euc_kr", "cp1252", "cp949"]  # on a tie the first wins
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
CELLS_AT_ONCE = 500_000
TOP = 100  # a header is looked for in so many rows
OTHER_FORMATS = {
    "HTML/XML": rb"(?i)\s*<(!doctype|html|\?xml|table|meta)",
    "JSON": rb'\s*[{\[]\s*["{\[]',
    "PDF": rb"%PDF",
    "ARFF": rb"(?i)(%.*\n|\s)*@relation",
    "Parquet": rb"PAR1\x15",
    "NumPy": rb"\x93NUMPY",
}


def read_cells(path: str | Path, *, sheet: str | None = None, **choices: Any) -> pd.DataFrame:
    """Every cell as stripped text, "" if blank, with no row taken as a header.

    The index holds the row numbers that a spreadsheet would show, from 1; the columns count from 0. Blank
    rows are kept, except at the end. A workbook with several tables needs `sheet`, a name or a number from 1.
    `separator` and `encoding` overrule the guesses, each of which has a sentence in `attrs["notes"]`.
    """
    return read_grid(path, sheet=sheet, **choices).astype(str)


def read_grid(
    path: str | Path,
    *,
    sheet: str | None = None,
    most_rows: int = MOST_ROWS,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """As `read_cells`, but each column is categorical, so that a big file holds each distinct text once.

    `attrs` also holds a workbook's "sheet", or a text file's "separator" and the "lengths" of its top rows.
    """
    path = Path(path)
    if _is_workbook(path):
        rows, attrs = workbooks.read_sheet(path, sheet, most_rows)
        grid = _packed([rows])
    elif sheet is not None:
        raise ValueError(say("files.no_sheets", file=path.name))
    else:
        grid, attrs = _read_text(path, most_rows, separator, encoding, decimal)

    filled = np.array([grid[place].array != "" for place in grid], dtype=bool)
    if not filled.any():
        raise ValueError(say("files.empty", file=path.name))
    height, width = (filled.any(axis=axis).nonzero()[0][-1] + 1 for axis in (0, 1))
    grid = grid.iloc[:height, :width]
    grid.attrs.update(attrs)
    return grid


def transposed(grid: pd.DataFrame) -> pd.DataFrame:
    """A grid with its rows and columns exchanged, numbered afresh."""
    turned = _packed([grid.astype(object).to_numpy().T.tolist()])
    turned.attrs["separator"] = grid.attrs.get("separator")
    return turned


def _is_workbook(path: Path) -> bool:
    """Judge by the first bytes, since downloads are often misnamed, and refuse what is not a table."""
    if not path.is_file():
        raise ValueError(say("files.folder" if path.is_dir() else "files.absent", file=path))
    size = path.stat().st_size
    if size > MOST_BYTES:
        raise ValueError(say("files.too_big", file=path.name, size=size / 1e6, most=MOST_BYTES / 1e6))
    with path.open("rb") as file:
        start = file.read(65_536).removeprefix(b"\xef\xbb\xbf")
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(say("files.old_excel", file=path.name))
    for name, opening in OTHER_FORMATS.items():
        if re.match(opening, start):
            raise ValueError(say("files.other_format", file=path.name, name=name))
    return start.startswith(b"PK\x03\x04")


def _read_text(
    path: Path, most_rows: int, separator: str | None, encoding: str | None, decimal: str | None
) -> tuple[pd.DataFrame, dict[str, object]]:
    notes: list[str] = []
    try:
        with path.open(encoding=encoding or _encoding(path, notes)) as file:
            head = [file.readline().removeprefix("\ufeff"), *islice(file, 500)]
            if len(re.findall(r"[\x00-\x08\x0e-\x19]", "".join(head))) > sum(map(len, head)) / 50:
                raise UnicodeError
            separator, head = separators.settle(head, separator, decimal, notes)
            # A last, blank line comes out as a row of its own unless a quotation mark is left open.
            rows = csv.reader(chain(head, file, ["\n"]), delimiter=separator, skipinitialspace=True)
            top = list(islice(rows, TOP))
            grid = _packed(_chunks(top, rows, separator, path.name, most_rows))
    except (UnicodeError, LookupError):
        key = "files.wrong_encoding" if encoding else "files.not_text"
        raise ValueError(say(key, file=path.name, encoding=encoding)) from None
    except csv.Error:
        raise ValueError(say("files.open_quote", file=path.name)) from None
    return grid, {"separator": separator, "lengths": tuple(map(len, top)), "notes": notes}


def _encoding(path: Path, notes: list[str]) -> str:
    # Tables are not prose: threshold 1 keeps a file of digits and punctuation from being called noise.
    matches = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=1)
    if not matches:
        raise UnicodeError
    preferred = sorted(matches, key=lambda match: min(map(ENCODINGS.index, match.could_be_from_charset)))
    best = min(preferred, key=lambda match: (match.encoding != "utf_8", match.chaos))
    if not best.encoding.startswith("utf") and (word := re.search(r"[^\x00-\x7f]\w*", str(best))):
        notes.append(say("files.encoding_taken", encoding=best.encoding, text=shortened(word[0])))
    return best.encoding


def _chunks(
    chunk: list[list[str]], rest: Iterator[list[str]], separator: str, name: str, most_rows: int
) -> Iterator[list[list[str]]]:
    """The top rows and then the rest, a piece at a time, until a limit is passed or quotes go wrong."""
    height = width = 0
    while chunk:
        width = max(width, 1, *map(len, chunk))
        for number, row in enumerate(chunk, height + 1):
            # A stray quotation mark swallows the rows up to the next one.
            broken = [cell for cell in row if "\n" in cell] if "\n" in "".join(row) else ()
            if broken and max(cell.count(separator) for cell in broken) >= max(width - 1, 2):
                raise ValueError(say("files.stray_quote", file=name, row=number))
        height, last = height + len(chunk), chunk[-1]
        refuse_cells(name, height - 1, width, most_rows)
        yield chunk
        chunk = list(islice(rest, CELLS_AT_ONCE // width))
    if last:
        raise csv.Error


def _packed(chunks: Iterable[list[list[str]]]) -> pd.DataFrame:
    """Ragged rows as columns of tidy text, with the rows numbered from 1."""
    known: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(count(1).__next__, {"": 0}))
    parts, height = defaultdict(list), 0
    for rows in chunks:
        for place, texts in enumerate(zip_longest(*rows, fillvalue="")):
            codes = np.fromiter(map(known[place].__getitem__, texts), np.int32, len(rows))
            parts[place].append((height, codes.astype(np.min_scalar_type(len(known[place])))))
        height += len(rows)
    columns = {}
    for place in list(known):
        merged, kept = pd.factorize(np.array([_tidy(text) for text in known.pop(place)], dtype=object))
        column = np.zeros(height, np.int32)
        for start, codes in parts.pop(place):
            column[start : start + len(codes)] = merged[codes]
        columns[place] = pd.Categorical.from_codes(column, pd.Index(kept, dtype=object), validate=False)
    return pd.DataFrame(columns, index=pd.RangeIndex(1, height + 1), copy=False)


def _tidy(text: str) -> str:
    """Without invisible marks, and with whole syllables where macOS has written their letters apart."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    return text.strip("\0\x1a").strip()
