"""Moodle, after its `gradingtable.php`, `downloader.php`, `importgradeslib.php` and `importziplib.php`."""

import re
from collections.abc import Sequence
from html import escape

from axesbits.classroom.platforms.model import Account, Course, Export, Label, points
from axesbits.classroom.spelling import heading, letters

NAME = "moodle"
ID_HEADINGS = (
    ("idnumber", "id번호", "학번", "studentid", "studentnumber"),
    ("username", "아이디", "사용자이름", "사용자id"),
)
GRADE_HEADINGS = ("grade", "성적", "점수")
PARTICIPANT = re.compile(r"\D{2,}(\d+)")
REMARK = re.compile(r".+[(（](.+)[)）]")
FILE = re.compile(r"(?P<name>[^_]*)_(?P<account>\d+)_assignsubmission_[a-z]+(?:_(?P<rest>.*))?")


def read_export(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Export | None:
    """An assignment's grading worksheet, if this is one.

    Its headings are in the teacher's language, so it is known by its shape: participants in the first
    column, then "Last modified (submission)" and "Last modified (grade)", which names the grade's column.
    """
    remarks = {at: letters(found[1]) for at, cell in enumerate(header) if (found := REMARK.fullmatch(cell))}
    participants = [PARTICIPANT.fullmatch(row[0]) for row in rows]
    if len(remarks) < 2 or not any(participants[:1]):
        return None
    modified, headings = max(remarks), list(map(heading, header))
    grade = next((at for at in range(2, modified) if headings[at] in (remarks[modified], *GRADE_HEADINGS)), 0)
    if not grade:
        return None

    named = grade > 2  # with blind marking, only the status comes between
    ids = [at for rank in ID_HEADINGS for at in range(2, grade) if headings[at] in rank]
    emails = [at for at in range(2, grade) if any("@" in row[at] for row in rows)]
    uses = {"id": 0, "grade": grade, "modified": modified, "comments": modified + 1}
    kept = {use: header[at] for use, at in uses.items() if at < len(header)}
    return Export(
        [*ids, *emails, 0],
        [1] if named else [],
        [Account(NAME, found[1], {"id": found[0]}) if found else None for found in participants],
        Course(NAME, kept, points(rows[0][grade + 1])),
    )


def read_label(name: str) -> Label | None:
    """`Minsu Kim_7310_assignsubmission_file`, as a folder or before a file's name."""
    found = FILE.fullmatch(name)
    return Label(NAME, found["account"], found["rest"] or "", found["name"]) if found else None


def upload_rows(course: Course, marks: Sequence[tuple[Account, float, str]]) -> list[list[str | float]]:
    """For "Upload grading worksheet", from each student's account, mark and comment.

    The importer insists on the column of times. An empty comment would erase one that was typed in Moodle,
    so that column is there only when it is needed.
    """
    commented = "comments" in course.headings and any(comment for _, _, comment in marks)
    uses = ["id", "grade", "modified", *["comments"] * commented]
    rows: list[list[str | float]] = [[course.headings[use] for use in uses]]
    for who, mark, comment in marks:
        html = "".join(f"<p>{escape(line)}</p>" for line in comment.splitlines())
        rows.append([who.cells["id"], mark, "", *[html] * commented])
    return rows


def feedback_path(account: Account) -> str:
    """Where "Upload multiple feedback files in a zip" looks for a student's page, by the number alone."""
    return f"Participant_{account.number}_assignsubmission_file_/feedback.html"
