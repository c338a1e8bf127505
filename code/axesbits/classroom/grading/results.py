"""The results folder: the gradebook, the marks sheet, the pages, and the files for the course platform."""

from collections.abc import Sequence
from pathlib import Path

from axesbits.classroom.assigning.files import check_folder, write_all
from axesbits.classroom.assigning.record import Record
from axesbits.classroom.assigning.sheets import Row, as_csv, as_xlsx
from axesbits.classroom.grading.for_platform import UPLOADS, upload_files
from axesbits.classroom.grading.marks_sheet import SHEET, as_sheet
from axesbits.classroom.grading.pages import class_page, feedback_page
from axesbits.classroom.grading.scores import Result, worth
from axesbits.classroom.grading.stored import STORE, as_store
from axesbits.classroom.grading.submissions import Submission
from axesbits.words import say, speaking

FILES = ("gradebook.csv", "gradebook.xlsx", "class.html", SHEET, STORE, *UPLOADS)
FOLDERS = ("feedback", "upload", "earlier")


def first_result(folder: Path, record: Record) -> Path | None:
    """A file that writing results here would replace, if there is one."""
    paths = (folder / name for name in (*FILES, *(_feedback(entry.id) for entry in record.students)))
    return next(filter(Path.exists, paths), None)


def refuse_to_overwrite(folder: Path, record: Record, force: bool) -> None:
    check_folder(folder)
    if not force and (path := first_result(folder, record)):
        raise ValueError(
            f"{path} is already there: choose another --out, add to the results with --update, "
            "or replace them with --force"
        )
    for name in FOLDERS:
        check_folder(folder / name)


def write_results(
    folder: Path,
    record: Record,
    results: Sequence[Result],
    strays: Sequence[Submission],
    plain_ids: bool,
    only_changes: bool = False,
    settled: Sequence[str] = (),
) -> Path | None:
    """Whatever is replaced is kept, in the folder that is returned."""
    with speaking(record.language):
        feedback = {result.entry.id: _encoded(feedback_page(record, result)) for result in results}
        files = {_feedback(student): page for student, page in feedback.items()}
        files["class.html"] = _encoded(class_page(record, results, strays))
        files[SHEET] = as_sheet(record, results)
        comments = {result.entry.id: _comments(record, result) for result in results}
        files |= upload_files(record, totals(results), feedback, comments)
    rows = gradebook(record, results)
    files |= {"gradebook.xlsx": as_xlsx(rows), "gradebook.csv": as_csv(rows, plain_ids)}
    files[STORE] = as_store(record, results, strays, plain_ids, settled)
    stale = [name for name in UPLOADS if name not in files]
    if only_changes:
        files = {name: content for name, content in files.items() if not _holds(folder / name, content)}
    return write_all(folder, files, keep_copy=True, remove=stale)


def totals(results: Sequence[Result]) -> dict[str, float | None]:
    return {result.entry.id: result.total for result in results}


def gradebook(record: Record, results: Sequence[Result]) -> list[Row]:
    """Headings and statuses are English in every edition, for the programs that read them."""
    late = ["late"] if any(result.late for result in results) else []
    rows: list[Row] = [["id", "name", "status", "total", "max", *(f"{n}{x}" for n, x in record.parts), *late]]
    for result in results:
        who = [result.entry.id, result.entry.name, status_text(result.standing)]
        marks = [result.total, worth(record), *map(result.marks, record.parts.values())]
        rows.append([*who, *marks, *(word if result.late else None for word in late)])
    return rows


def status_text(status: str) -> str:
    with speaking("en"):
        return say(f"marking.status.{status}")


def _comments(record: Record, result: Result) -> str:
    """The teacher's comments as one text, each after its part."""
    return "\n".join(
        f"{number} {part.label} {given.comment}"
        for (number, _), part in record.parts.items()
        for question in part.questions
        if (given := result.by_hand.get(question.name)) and given.comment
    )


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _encoded(page: str) -> bytes:
    return page.encode("utf-8", "replace")


def _feedback(student: str) -> str:
    return f"feedback/{student}.html"
