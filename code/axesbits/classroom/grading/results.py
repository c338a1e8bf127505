"""The results folder: the gradebook, a feedback page for each student, and the class page."""

from collections.abc import Sequence
from pathlib import Path

from axesbits.classroom.assigning.files import check_folder, write_all
from axesbits.classroom.assigning.record import Record
from axesbits.classroom.assigning.sheets import Row, as_csv, as_xlsx
from axesbits.classroom.grading.marking import Result, parts_of, worth
from axesbits.classroom.grading.pages import class_page, feedback_page
from axesbits.classroom.grading.submissions import Submission
from axesbits.words import say, speaking


def refuse_to_overwrite(folder: Path, record: Record, force: bool) -> None:
    check_folder(folder)
    for name in (
        "gradebook.csv",
        "gradebook.xlsx",
        "class.html",
        *(_feedback(e.id) for e in record.students),
    ):
        if (folder / name).exists() and not force:
            raise ValueError(
                f"{folder / name} is already there: choose another --out, or replace it with --force"
            )
    check_folder(folder / "feedback")


def write_results(
    folder: Path, record: Record, results: Sequence[Result], strays: Sequence[Submission], plain_ids: bool
) -> None:
    with speaking(record.language):
        pages = {_feedback(result.entry.id): feedback_page(record, result) for result in results}
        pages["class.html"] = class_page(record, results, strays)
    rows = gradebook(record, results)
    files = {name: page.encode("utf-8", "replace") for name, page in pages.items()}
    write_all(folder, files | {"gradebook.xlsx": as_xlsx(rows), "gradebook.csv": as_csv(rows, plain_ids)})


def gradebook(record: Record, results: Sequence[Result]) -> list[Row]:
    """Headings and statuses are English in every edition, for the programs that read them."""
    parts = parts_of(record)
    rows: list[Row] = [["id", "name", "status", "total", "max", *(f"{n}{letter}" for n, letter in parts)]]
    for result in results:
        who = [result.entry.id, result.entry.name, status_text(result.status)]
        rows.append([*who, result.total, worth(record), *map(result.marks, parts.values())])
    return rows


def status_text(status: str) -> str:
    with speaking("en"):
        return say(f"marking.status.{status}")


def _feedback(student: str) -> str:
    return f"feedback/{student}.html"
