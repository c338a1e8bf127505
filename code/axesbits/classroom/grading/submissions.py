"""Whose notebook is whose, and the code in it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from axesbits.classroom.assigning.record import STAMP, Entry
from axesbits.classroom.assigning.roster import folded
from axesbits.classroom.grading.uploads import Upload

MOST_CODE = 500_000  # characters in one notebook's code cells
MOST_CELLS = 2_000
DISTINCTIVE = 4  # characters: a shorter id may be in a file's name by chance, as 2 is in "homework 2"
STAMPS = re.compile(rf"{STAMP}[0-9a-f]{{16}}".encode())


@dataclass(frozen=True)
class Submission:
    """A file, with its code cells or the reason that it has none."""

    path: str
    cells: tuple[str, ...] = ()
    fault: str | None = None
    issued_to: str | None = None  # the id whose stamp it carries


@dataclass
class Submissions:
    """The files of each student by id, and those that are nobody's."""

    owned: dict[str, list[Submission]] = field(default_factory=lambda: defaultdict(list))
    strays: list[Submission] = field(default_factory=list)

    def choose(self, student: str) -> Submission | str:
        """The notebook to run, or the status of a student who has no one notebook."""
        files = self.owned.get(student, [])
        notebooks = [file for file in files if file.fault != "not_a_notebook"] or files[:1]
        if not notebooks:
            return "missing"
        if len({(file.cells, file.fault) for file in notebooks}) > 1:
            return "several_files"
        return notebooks[0].fault or notebooks[0]


def sort_out(uploads: Iterable[Upload], students: Sequence[Entry]) -> Submissions:
    """Give each file to the student whose id is in its name or, failing that, whose stamp is in it."""
    handed_in, owners = Submissions(), _Owners(students)
    for upload in uploads:
        stamps = {stamp.decode() for stamp in STAMPS.findall(upload.content)}
        stamped = {owners.by_stamp[stamp] for stamp in stamps if stamp in owners.by_stamp}
        cells, fault = ((), upload.fault) if upload.fault else _code_cells(upload.content)
        if stamps and not stamped and not fault:
            fault = "other_assignment"
        owner = owners.of(upload.path, stamped)
        issued_to = owner if owner in stamped else min(stamped, default=None)
        (handed_in.owned[owner] if owner else handed_in.strays).append(
            Submission(upload.path, cells, fault, issued_to)
        )
    return handed_in


class _Owners:
    def __init__(self, students: Sequence[Entry]) -> None:
        self.by_stamp = {entry.stamp: entry.id for entry in students}
        self.by_id = {folded(entry.id): entry.id for entry in students}
        self.by_name = defaultdict(list)
        for entry in students:
            self.by_name[folded(entry.name)].append(entry.id)

    def of(self, path: str, stamped: set[str]) -> str | None:
        """The name comes first, so that a copy of a classmate's file counts against whoever handed it in."""
        path = folded(path)
        stem = PurePosixPath(path).name.split(".ipynb")[0]
        named = {self.by_id[key] for key in _mentions(path, self.by_id) if len(key) >= DISTINCTIVE}
        exact = {self.by_id[stem]} if stem in self.by_id else set()
        # In "20240002/20240001.ipynb", or a platform's "20240002_20240001.ipynb", the second is the copy's.
        for found in (named - stamped if len(named) == 2 and stamped else set(), exact, named, stamped):
            if len(found) == 1:
                return found.pop()
        namesakes = [each for name in _mentions(path, self.by_name) for each in self.by_name[name]]
        return namesakes[0] if len(namesakes) == 1 and not stamped else None


def _mentions(path: str, keys: Iterable[str]) -> list[str]:
    """The keys that stand in a path as whole words or numbers, and not only within a longer key."""
    found = []
    for key in sorted((key for key in keys if key and key in path), key=len, reverse=True):
        before, after = (r"\d" if end.isdigit() else r"[^\W_]" for end in (key[0], key[-1]))
        path, count = re.subn(rf"(?<!{before}){re.escape(key)}(?!{after})", "/", path)
        found += [key] * bool(count)
    return found


def _code_cells(content: bytes) -> tuple[tuple[str, ...], str | None]:
    """Only the cells' types and sources are read, so metadata and outputs may be in any state."""
    try:
        cells = json.loads(content)["cells"]
        sources = tuple("".join(cell.get("source") or "") for cell in cells if cell["cell_type"] == "code")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return (), "unreadable"
    if len(sources) > MOST_CELLS or sum(map(len, sources)) > MOST_CODE:
        return (), "too_large"
    return sources, None
