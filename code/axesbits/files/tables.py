"""A CSV, TSV or xlsx file as a grid of text, before anything is assumed about headers or types."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd

from axesbits.files import workbooks
from axesbits.files.limits import MOST_BYTES, MOST_ROWS, refuse_cells
from axesbits.words import say

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
SEPARATORS = "\t;,|"  # on a tie the first wins: a file with semicolons has commas in its numbers
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
CELLS_AT_ONCE = 1_000_000
TOP = 100  # a header is looked for in so many rows


def read_cells(path: str | Path, *, sheet: str | None = None) -> pd.DataFrame:
    """Every cell as stripped text, "" if blank, with no row taken as a header.

    The index holds the row numbers that a spreadsheet would show, from 1; the columns count from 0. Blank
    rows are kept, except at the end. A workbook with several tables needs `sheet`, a name or a number from 1.
    """
    return read_grid(path, sheet=sheet).astype(str)


def read_grid(path: str | Path, *, sheet: str | None = None, most_rows: int = MOST_ROWS) -> pd.DataFrame:
    """As `read_cells`, but each column is categorical, so that a big file holds each distinct text once.

    `attrs` holds a workbook's "sheet", or a text file's "separator" and the "lengths" of its top rows.
    """
    path = Path(path)
    if _is_workbook(path):
        rows, attrs = workbooks.read_sheet(path, sheet, most_rows)
        grid = _packed([pd.DataFrame(rows, dtype=object)])
    elif sheet is not None:
        raise ValueError(say("files.no_sheets", file=path.name))
    else:
        grid, attrs = _read_text(path, most_rows)

    filled = grid != ""
    if not filled.any(axis=None):
        raise ValueError(say("files.empty", file=path.name))
    height, width = (filled.any(axis=axis).to_numpy().nonzero()[0][-1] + 1 for axis in (1, 0))
    grid = grid.iloc[:height, :width].set_axis(pd.RangeIndex(1, height + 1))
    grid.attrs.update(attrs)
    return grid


def transposed(grid: pd.DataFrame) -> pd.DataFrame:
    """A grid with its rows and columns exchanged, numbered afresh."""
    turned = _packed([pd.DataFrame(grid.astype(object).to_numpy().T, dtype=object)])
    turned.attrs["separator"] = grid.attrs.get("separator")
    return turned.set_axis(pd.RangeIndex(1, len(turned) + 1))


def _is_workbook(path: Path) -> bool:
    """Judge by the first bytes, since downloads are often misnamed, and refuse what is not a table."""
    if path.is_dir():
        raise ValueError(say("files.folder", file=path))
    if not path.is_file():
        raise ValueError(say("files.absent", file=path))
    size = path.stat().st_size
    if size > MOST_BYTES:
        raise ValueError(say("files.too_big", file=path.name, size=size / 1e6, most=MOST_BYTES / 1e6))
    with path.open("rb") as file:
        start = file.read(4096)
    if not start:
        raise ValueError(say("files.empty", file=path.name))
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(say("files.old_excel", file=path.name))
    if re.match(rb"(?i)(\xef\xbb\xbf)?\s*(<(!doctype|html|\?xml|table|meta)|[{\[]\s*[\"{\[]|%PDF)", start):
        raise ValueError(say("files.not_a_table", file=path.name))
    return start.startswith(b"PK\x03\x04")


def _read_text(path: Path, most_rows: int) -> tuple[pd.DataFrame, dict[str, object]]:
    # Tables are not prose: threshold 1 keeps a file of digits and punctuation from being called noise.
    # UTF-8 goes first among the candidates: a roster with many accents can also be read as CP949.
    candidates = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=1)
    match = min(candidates, key=lambda candidate: candidate.encoding != "utf_8", default=None)
    if match is None:
        raise ValueError(say("files.not_text", file=path.name))
    encoding = "utf-8-sig" if match.encoding == "utf_8" else match.encoding
    del candidates, match  # they hold the whole file

    try:
        with path.open(encoding=encoding) as file:
            head = list(islice(file, 500))
            if len(re.findall(r"[\x00-\x08\x0e-\x19]", "".join(head))) > sum(map(len, head)) / 50:
                raise ValueError(say("files.not_text", file=path.name))
            declared = re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*\n', head[0]) if head else None
            separator = declared[1] if declared else _separator(head)
            file.seek(0)
            if declared:
                file.readline()
            width, lengths = _extent(file, separator, path.name, most_rows)
            if not width:
                raise ValueError(say("files.empty", file=path.name))
            file.seek(0)
            if declared:
                file.readline()
            with pd.read_csv(
                file,
                sep=separator,
                names=range(width),
                index_col=False,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=CELLS_AT_ONCE // width,
            ) as chunks:
                grid = _packed(chunks)
    except UnicodeError:
        raise ValueError(say("files.not_text", file=path.name)) from None
    except (pd.errors.ParserError, csv.Error):
        raise ValueError(say("files.open_quote", file=path.name)) from None
    return grid, {"separator": separator, "lengths": tuple(lengths)}


def _separator(lines: list[str]) -> str:
    """The mark that most lines hold outside quotes; a space if the lines are bare numbers."""
    lines = [line for line in re.sub(r'"[^"]*"', "", "".join(lines)).splitlines() if line.strip()]
    spaced = sum(
        bool(re.fullmatch(r" *([-+]?[\d.]+([eE][-+]?\d+)?( +|$)){2,}", line[:200])) for line in lines
    )
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    if spaced > max(counts[best], len(lines) / 2):
        return " "
    return best if counts[best] else ","


def _extent(file: io.TextIOWrapper, separator: str, name: str, most_rows: int) -> tuple[int, list[int]]:
    """The length of the longest row, which pandas must be told if rows are ragged, and of each top row."""
    height = width = line = 0
    top: list[int] = []
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    while rows := list(islice(reader, TOP)):
        lengths = list(map(len, rows))
        top, width = top or lengths, max(width, *lengths)
        if reader.line_num - line > len(rows):  # some cell holds a line break
            for number, row in enumerate(rows, height + 1):
                # A stray quotation mark swallows the rows up to the next one.
                if any("\n" in cell and cell.count(separator) >= max(width - 1, 2) for cell in row):
                    raise ValueError(say("files.stray_quote", file=name, row=number))
        height, line = height + len(rows), reader.line_num
        refuse_cells(name, height, width, most_rows)
    return width, top


def _packed(chunks: Iterable[pd.DataFrame]) -> pd.DataFrame:
    columns = zip(*([_coded(chunk[place]) for place in chunk] for chunk in chunks), strict=True)
    return pd.DataFrame(dict(enumerate(map(_joined, columns))), copy=False)


def _coded(column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    codes, texts = pd.factorize(column.to_numpy())
    return codes.astype(np.min_scalar_type(len(texts))), texts


def _joined(parts: Sequence[tuple[np.ndarray, np.ndarray]]) -> pd.Categorical:
    """One column from its chunks, with each distinct text tidied once."""
    places, texts = pd.factorize(np.concatenate([texts for _, texts in parts]))
    tidy = [(text if text.isascii() else _composed(text)).strip("\0\x1a").strip() for text in texts]
    merged, kept = pd.factorize(np.array(tidy, dtype=object))
    lookups = np.split(merged[places], np.cumsum([len(texts) for _, texts in parts])[:-1])
    codes = np.concatenate([lookup[codes] for lookup, (codes, _) in zip(lookups, parts, strict=True)])
    return pd.Categorical.from_codes(codes, pd.Index(kept, dtype=object))


def _composed(text: str) -> str:
    """Without invisible marks, and with whole syllables where macOS has written their letters apart."""
    return unicodedata.normalize("NFC", text.translate(INVISIBLE))
