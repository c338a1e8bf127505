"""Who is in the class: ids and names from a school's export."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from axesbits.files.tables import read_cells

MOST_STUDENTS = 5000
MOST_BYTES = 10_000_000
LONGEST_ID, LONGEST_NAME = 60, 200

# Headings as `_heading` reduces them, best first: beside 학번, a column called 번호 is only a row number.
ID_HEADINGS = (
    ("학번", "studentid", "studentnumber", "studentno", "학생번호"),
    ("idnumber", "sisuserid", "sid"),
    ("id", "아이디", "학생id"),
    ("userid", "username", "loginid"),
)
NAME_HEADINGS = (("이름", "성명", "name", "fullname", "studentname", "학생명", "학생이름"), ("student",))
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
SUMMARY = re.compile(r"(?i)((grand )?totals?|[합총소] ?계|총 ?원|총|계)([\W\d명]|students?)*")
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?")
AS_QUANTITY = re.compile(r"([1-9]\d{0,2}(?:[,. ]\d{3}){2,}|\d{4,})(?:[.,]00?)?")
JOINERS = "\u200c\u200d"  # invisible, but part of how some names are spelt
ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""


def folded(text: str) -> str:
    """The form in which two ids are the same file on some disk, whatever their case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def numbered(count: int) -> list[Student]:
    """Students s001, s002, … for a class with no roster. A larger count keeps the earlier ids."""
    if not 1 <= count <= MOST_STUDENTS:
        raise ValueError(f"--count must be from 1 to {MOST_STUDENTS:,}, not {count}")
    return [Student(f"s{number:03}") for number in range(1, count + 1)]


def read_roster(
    path: Path, id_column: str | None = None, name_column: str | None = None, sheet: str | None = None
) -> tuple[list[Student], list[str]]:
    """The students in a CSV or xlsx file, and a note on anything that was left out."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is too large for a roster: the limit is {MOST_BYTES // 10**6} MB")
    grid = read_cells(path, sheet=sheet).fillna("")
    rows = [(number, [_tidy(cell) for cell in cells]) for number, *cells in grid.itertuples()]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    top, id_at = _find_ids([cells for _, cells in rows], id_column, path)
    header = rows[top][1]
    name_at = _find_names(header, name_column, id_at)
    notes = []

    listed = []
    for number, cells in rows[top + 1 :]:
        student = Student(_as_id(cells[id_at]), " ".join(filter(None, (cells[at] for at in name_at))))
        if cells == header:  # repeated at the top of each printed page
            continue
        if SUMMARY.fullmatch(" ".join(filter(None, cells))):  # such as "Total, 31"
            notes.append(f"Row {number} was left out as a total: {next(filter(None, cells))!r}.")
        else:
            listed.append((number, student))
    if not listed:
        raise ValueError(f"{path.name} lists no students under its heading {header[id_at]!r}")
    if len(listed) > MOST_STUDENTS:
        raise ValueError(f"{path.name} lists {len(listed):,} students: the limit is {MOST_STUDENTS:,}")
    if faults := _faults(listed):
        more = [f"and {len(faults) - 10} more"] if len(faults) > 10 else []
        raise ValueError(f"{path.name}: " + "; ".join(faults[:10] + more))
    if not any(student.name for _, student in listed):
        notes.append("No names were found; --name-column says which column holds them.")
    return [student for _, student in listed], notes


def id_fault(text: str) -> str | None:
    """Why this id cannot name a file on every system, if it cannot."""
    if not text:
        return "the id is empty"
    if len(text) > LONGEST_ID:
        return f"the id {text[:20]!r}… is longer than {LONGEST_ID} characters"
    if ROUNDED.fullmatch(text):
        return f"the id {text!r} was rounded by a spreadsheet (format the column as text and export it again)"
    if not re.fullmatch(r"[^\W_]([\w.@+ -]*\w)?", text):
        return f"the id {text!r} cannot name a file (use letters and digits, with - _ . @ + between them)"
    if DEVICE.fullmatch(text):
        return f"the id {text!r} is a name that Windows reserves"
    return None


def _faults(listed: Sequence[tuple[int, Student]]) -> list[str]:
    faults, seen = [], dict[str, tuple[int, str]]()
    for number, student in listed:
        first, spelling = seen.setdefault(folded(student.id), (number, student.id))
        if fault := id_fault(student.id):
            faults.append(f"row {number}: {fault}")
        elif first != number:
            how = "" if spelling == student.id else f" ({spelling!r} is the same file name on many disks)"
            faults.append(f"row {number}: the id {student.id!r} repeats row {first}{how}")
        elif len(student.name) > LONGEST_NAME:
            faults.append(f"row {number}: the name is longer than {LONGEST_NAME} characters")
    return faults


def _tidy(cell: str) -> str:
    """One line of composed text, without invisible characters or the ="007" that guards leading zeros."""
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    text = "".join(c for c in text if c.isprintable() or c in JOINERS).strip(JOINERS + " ")
    guarded = re.fullmatch(r"""="([^"]*)"|'(\d+)""", text)
    return (guarded[1] or guarded[2] or "") if guarded else text


def _as_id(cell: str) -> str:
    """20240001, also if it was typed in full-width digits or formatted as 20,240,001 or 20240001.0."""
    text = unicodedata.normalize("NFKC", cell)
    return re.sub(r"\D", "", match[1]) if (match := AS_QUANTITY.fullmatch(text)) else text


def _heading(cell: str) -> str:
    """`Student ID`, `student_id` and `학 번(필수)` without their spacing, case and remark."""
    return re.sub(r"(?<=.)\(.*\)|[\W_]", "", folded(cell))


def _columns(cells: Sequence[str], ranks: Sequence[Sequence[str]], given: str | None) -> list[int]:
    """The columns under the heading given or, with none given, under the best of the usual ones."""
    if given is not None:
        return [at for at, cell in enumerate(cells) if folded(cell) == folded(_tidy(given))]
    headings = list(map(_heading, cells))
    found = ([at for at, heading in enumerate(headings) if heading in rank] for rank in ranks)
    return next(filter(None, found), [])


def _find_ids(rows: Sequence[Sequence[str]], given: str | None, path: Path) -> tuple[int, int]:
    """The row of headings, below any titles, and the column of ids."""
    for top, cells in enumerate(rows[:50]):
        if found := _columns(cells, ID_HEADINGS, given):
            return top, _only(found, cells, "--id-column")
    if not rows:
        raise ValueError(f"{path.name} is empty")
    widest = max(rows[:50], key=lambda cells: sum(map(bool, cells)))
    wanted = f"no column {given!r}" if given else "no column headed id or 학번 (--id-column names another)"
    raise ValueError(f"{path.name} has {wanted}; its first full row holds {_list(widest)}")


def _find_names(header: Sequence[str], given: str | None, id_at: int) -> list[int]:
    """The column of names, or those of first and last names."""
    if found := _columns(header, NAME_HEADINGS, given):
        at = _only(found, header, "--name-column")
        family = [at for at, cell in enumerate(header) if cell == "성"] if given is None else []
        return [] if at == id_at else [*family, at]
    if given is not None:
        raise ValueError(f"the roster has no column {given!r}; its headings are {_list(header)}")
    return _columns(header, [FIRST_NAMES], None)[:1] + _columns(header, [LAST_NAMES], None)[:1]


def _only(found: Sequence[int], header: Sequence[str], flag: str) -> int:
    if len(found) > 1:
        raise ValueError(
            f"the roster's columns {_list([header[at] for at in found])} could each be meant: "
            f"give one a heading of its own and name it with {flag}"
        )
    return found[0]


def _list(cells: Sequence[str]) -> str:
    return ", ".join(repr(cell[:40]) for cell in cells[:30] if cell)
