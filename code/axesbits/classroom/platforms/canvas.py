"""Canvas, after its `gradebook_exporter.rb`, `content_zipper.rb` and `gradebook_importer.rb`."""

import re
from collections.abc import Sequence

from axesbits.classroom.platforms.model import Account, Course, Export, Label, points
from axesbits.classroom.spelling import heading

NAME = "canvas"
NAME_HEADINGS = (["student"], ["학생"], ["수강생"], ["lastname", "firstname"], ["성", "이름"])
# The importer wants these in English and in this order, after Student and ID.
KEPT = {
    "SIS User ID": ("sisuserid", "sis사용자id"),
    "SIS Login ID": ("sisloginid", "sis로그인id"),
    "Section": ("section", "섹션", "분반"),
}
ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
FILE = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_|late_)?(?P<account>anon_[^\W_]+|(?<=_)\d+)_"
    r"(?:(?P<file>\d+)_(?P<rest>.+)|(?:text|link)\.html)"
)


def read_export(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Export | None:
    """The gradebook's export, if this is one."""
    headings = list(map(heading, header))
    id_at = next((len(each) for each in NAME_HEADINGS if headings[: len(each) + 1] == [*each, "id"]), None)
    kept = {name: at for name, known in KEPT.items() for at, each in enumerate(headings) if each in known}
    if id_at is None or not {"SIS Login ID", "Section"} <= kept.keys():
        return None

    def account(row: Sequence[str]) -> Account | None:
        cells = {name: row[at] for name, at in kept.items()}
        trial = not cells.get("SIS User ID") and TEST_LOGIN.fullmatch(cells["SIS Login ID"])
        return Account(NAME, row[id_at], cells) if not trial and (row[id_at] or any(cells.values())) else None

    accounts = list(map(account, rows))
    possible = next((row for row, each in zip(rows, accounts, strict=True) if row[0] and not each), None)
    columns = [at for at, cell in enumerate(header) if at > kept["Section"] and ASSIGNMENT.fullmatch(cell)]
    choices = [
        Course(NAME, {"grade": header[at]}, points(possible[at]) if possible else None) for at in columns
    ]
    marked = any(row[at] for row, each in zip(rows, accounts, strict=True) if each for at in columns)
    return Export(
        [*(kept[name] for name in ("SIS User ID", "SIS Login ID") if name in kept), id_at],
        list(range(id_at))[:: 1 if headings[0] == "성" else -1],
        accounts,
        choices[0] if len(choices) == 1 and not marked else Course(NAME),
        choices,
    )


def column_called(title: str, choices: Sequence[Course]) -> Course:
    """An assignment's column, by its heading with or without the number that Canvas adds."""
    headings = [each.headings["grade"] for each in choices]
    found = [
        course
        for course, text in zip(choices, headings, strict=True)
        if title.strip().casefold() in (text.casefold(), ASSIGNMENT.sub(r"\1", text).casefold())
    ]
    if len(found) != 1:
        listed = ", ".join(map(repr, headings)) or "none: publish the assignment, and export again"
        raise ValueError(f"--canvas-column {title!r} must name one of the export's assignments: {listed}")
    return found[0]


def read_label(name: str) -> Label | None:
    """`kimminsu_LATE_41872_9006_hw.ipynb`: the name, the account, the file's own number and its name."""
    if not (found := FILE.fullmatch(name)):
        return None
    rest = re.sub(r"-\d+(?=\.py$)", "", found["rest"] or "page.html")  # as a second upload is renamed
    anonymous = found["account"].startswith("anon_")
    return Label(NAME, found["account"], rest, found["name"] or "", (), bool(found["late"]), anonymous)


def upload_rows(
    course: Course, title: str, maximum: float, marks: Sequence[tuple[str, Account, float]]
) -> list[list[str | float]]:
    """For the gradebook's Import, from each student's name, account and mark."""
    return [
        ["Student", "ID", *KEPT, course.headings.get("grade", title)],
        ["Points Possible", "", *("" for _ in KEPT), maximum],
        *([name, who.number, *(who.cells.get(each, "") for each in KEPT), mark] for name, who, mark in marks),
    ]
