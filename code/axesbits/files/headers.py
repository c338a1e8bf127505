"""Find the header in a grid of text, below any titles, and name the columns by it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from axesbits.files.choices import NeedsChoice, listing, nearest_first, shortened
from axesbits.files.clocks import find_clock
from axesbits.files.dates import read_moment
from axesbits.files.numerals import NO_VALUE, is_number
from axesbits.files.tables import TOP
from axesbits.words import say

IDENTIFIER = re.compile(
    r"(^| )(id|no|nr|code|key|index|idx|seq|instant|#|unnamed|lat|latitude|lon|lng|longitude)( \d+)?$"
    r"|(번호|코드|연번|순번|id)$(?<![a-z]id)|^(위도|경도)$"
)


@dataclass(frozen=True, eq=False)
class Table:
    """The rows below a header. Columns are known by their places in the file, from 0."""

    file: str
    body: pd.DataFrame
    header: pd.DataFrame  # the row of names first, then any rows of groups or units
    separator: str | None

    @classmethod
    def split(cls, file: str, grid: pd.DataFrame, header_rows: Sequence[int], first_row: int) -> Self:
        body, lengths = grid.loc[first_row:], grid.attrs.get("lengths")
        if lengths and header_rows and max(header_rows) <= len(lengths):
            # An unquoted comma in a name or number moves the rest of its row one column to the right.
            width = max(lengths[row - 1] for row in header_rows)
            longer = (body.iloc[:, width:] != "").any(axis=1) & (body.iloc[:, :width] != "").any(axis=1)
            numeric = (row for row in body.index[longer] if any(map(is_number, body.loc[row])))
            if row := next(numeric, None):
                raise ValueError(say("files.long_row", file=file, row=row, width=width))
        body = pd.DataFrame({place: _own_texts(body[place]) for place in body}, copy=False)
        return cls(file, body, grid.loc[list(header_rows)].astype(object), grid.attrs.get("separator"))

    @property
    def places(self) -> list[int]:
        return list(self.body.columns)

    def titles(self, place: int) -> list[str]:
        """What the header rows say above a column."""
        return [" ".join(text.split()) for text in self.header[place] if text]

    def name(self, place: int) -> str:
        """A name that `find` takes back to this column: its title, or else #3 for the third."""
        titles = self.titles(place)
        for name in (*titles[:1], " ".join(titles)):
            if name and self._matches(name) == [place]:
                return name
        return f"#{place + 1}"

    def label(self, place: int) -> str:
        """The name for a message, with the title as well if that is not enough to tell it apart."""
        name, titles = self.name(place), self.titles(place)
        return shortened(f"{name} ({titles[0]})" if titles and name == f"#{place + 1}" else name)

    def is_called(self, place: int, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(words(title)) for title in self.titles(place))

    def find(self, name: str, flag: str, among: Iterable[int] | None = None) -> int:
        """The one column of this name. Case and spacing are forgiven, but a part of a name is not enough."""
        found = self._matches(name)
        if len(found) == 1:
            return found[0]
        names = nearest_first(name, map(self.name, found or (self.places if among is None else among)))
        key = "files.ambiguous_column" if found else "files.unknown_column"
        answers = [(flag, other) for other in names if flag != "--where"]
        raise NeedsChoice(say(key, file=self.file, name=name, flag=flag, columns=listing(names)), answers)

    def keeping(self, rows: np.ndarray) -> Self:
        return self if rows.all() else replace(self, body=self.body[rows])

    def share(self, place: int, test: Callable[[str], object]) -> float:
        """The share of a column's filled cells that pass a test, judged from a sample."""
        column = self.body[place]
        filled = np.flatnonzero(column != "")
        sample = column.iloc[filled if len(filled) <= 400 else np.random.default_rng(0).choice(filled, 400)]
        return float(each(sample, lambda text: bool(test(text))).mean()) if len(sample) else 0.0

    def repeated_headers(self) -> np.ndarray:
        """Which rows say the header again, as where files were joined."""
        again = np.zeros(len(self.body), dtype=bool)
        for _, titles in self.header.iterrows():
            named = titles[titles != ""]
            suspects = np.arange(len(self.body))
            for place in named.index:
                suspects = suspects[self.body[place].iloc[suspects].isin(set(named))]
            same = (self.body.iloc[suspects].astype(object) == titles).all(axis=1).to_numpy()
            again[suspects[same]] = True
            for row in self.body.index[suspects[~same]][:100]:
                if set(self.body.loc[row]) == set(titles) and not all(map(is_number, named)):
                    raise ValueError(say("files.reordered", file=self.file, row=row))
        return again

    def _matches(self, name: str) -> list[int]:
        name = " ".join(unicodedata.normalize("NFC", name).split())
        return self._index.get(("exact", name)) or self._index.get(("folded", folded(name))) or []

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[int]]:
        index: dict[tuple[str, str], list[int]] = {}
        for place in self.places:
            titles = self.titles(place)
            names = {*titles, " ".join(titles), " ".join(titles[::-1]), f"#{place + 1}"} - {""}
            for key in {("exact", name) for name in names} | {("folded", folded(name)) for name in names}:
                index.setdefault(key, []).append(place)
        return index


def each(column: pd.Series, function: Callable[[str], Any], dtype: Any = None) -> np.ndarray:
    """A function's result for every cell of a categorical column, computed once for each distinct text."""
    codes, used = pd.factorize(column.cat.codes.to_numpy())
    return np.array([function(text) for text in column.cat.categories.to_numpy()[used]], dtype=dtype)[codes]


def _own_texts(column: pd.Series) -> pd.Series:
    """Without the categories that only titles and headers used."""
    codes = column.cat.codes.to_numpy()
    used = np.bincount(codes, minlength=len(column.cat.categories)) > 0
    texts = pd.Categorical.from_codes((used.cumsum() - 1)[codes], column.cat.categories[used], validate=False)
    return pd.Series(texts, index=column.index)


def folded(text: str) -> str:
    """Without the differences of case, width and spacing."""
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", text).casefold())


def words(title: str) -> str:
    """A title as lower-case words: "StartTime_(UTC)" is "start time utc"."""
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", title))
    return " ".join(re.findall(r"[^\W_]+|#", title.casefold()))


def kind(text: str) -> str:
    """One of "blank", "number", "time" and "text"."""
    if is_number(text):
        return "number"
    if NO_VALUE.fullmatch(text) and text.lower() != "x":
        return "blank"
    clock = find_clock(text)
    return "time" if read_moment(text) or (clock and clock.marked and not clock.rest) else "text"


def find_header(grid: pd.DataFrame) -> tuple[list[int], int]:
    """The header's rows, names first, and the first row below them. A table may have no header.

    The data begins where a row has numbers and times in the columns that mostly hold them. Of the rows above
    that, the header is the one with most different words.
    """
    top = grid.iloc[: max(2 * TOP * 50 // max(grid.shape[1], 50), 12)]
    kinds = pd.DataFrame({place: each(top[place], kind, object) for place in top}, index=top.index)
    usual = {}
    for place in kinds:
        counts = Counter(kinds[place].iloc[len(kinds) // 4 :])
        if counts["number"] + counts["time"] >= max(counts["text"], 1):
            usual[place] = "time" if counts["time"] > counts["number"] else "number"
    if not usual:
        first = int((grid != "").any(axis=1).idxmax())
        return [first], first + 1

    values = kinds[list(usual)]
    fits = values.isin(["number", "time"])
    needed = [place for place in usual if usual[place] == "time"][:1] or list(usual)[:1]
    solid = fits[needed].all(axis=1) & (fits.sum(axis=1) > 1.5 * (values == "text").sum(axis=1))
    solid &= fits.sum(axis=1) >= min(2, len(usual))
    start = int(solid.idxmax()) if solid.any() else int(fits.any(axis=1).idxmax())

    above = [row for row in top.index if row < start and (values.loc[row] == "text").any()]
    if not above:
        return [], int((top != "").any(axis=1).idxmax())
    named = {row: len(set(top.loc[row][kinds.loc[row] != "blank"])) for row in above}
    worded = {row: int((values.loc[row] == "text").sum()) for row in above}
    main = max(above, key=lambda row: (named[row] + worded[row], -row))
    if named[main] == 1 < len(usual) and not fits.loc[main].any() and (top.loc[main] != "").sum() == 1:
        return [], max(above) + 1  # a title, or a comment
    last = main
    while last + 1 in above and not fits.loc[last + 1].any():
        last += 1
    groups = [main - 1] if main - 1 in above and named[main - 1] > 1 else []
    return [main, *groups, *range(main + 1, last + 1)], last + 1
