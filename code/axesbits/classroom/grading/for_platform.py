"""The files that the class's platform imports. A student with no final total has no row, and so no zero."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from axesbits.classroom.assigning.record import Record
from axesbits.classroom.assigning.sheets import as_csv
from axesbits.classroom.platforms import canvas, moodle

UPLOADS = CANVAS, MOODLE, MOODLE_FEEDBACK = (
    "upload/canvas.csv",
    "upload/moodle.csv",
    "upload/moodle-feedback.zip",
)


def upload_files(
    record: Record,
    totals: Mapping[str, float | None],
    feedback: Mapping[str, bytes],
    comments: Mapping[str, str] | None = None,
) -> dict[str, bytes]:
    """The files by name, from each id's total, feedback page and comment."""
    if not record.course:
        return {}
    worth = sum(record.marks.values())
    maximum = record.course.maximum or round(worth, 2)
    marked = [
        (entry, entry.account, round(total * maximum / worth, 2) if worth else 0.0)
        for entry in record.students
        if entry.account and (total := totals.get(entry.id)) is not None
    ]
    if record.course.platform == canvas.NAME:
        title = f"Axes and Bits {','.join(map(str, record.chosen))}"
        rows = canvas.upload_rows(
            record.course, title, maximum, [(e.name, who, mark) for e, who, mark in marked]
        )
        return {CANVAS: as_csv(rows, plain=True)}

    rows = moodle.upload_rows(
        record.course, [(who, mark, (comments or {}).get(e.id, "")) for e, who, mark in marked]
    )
    with ZipFile(pages := io.BytesIO(), "w") as archive:
        for entry, who, _ in marked:
            archive.writestr(ZipInfo(moodle.feedback_path(who)), feedback[entry.id], ZIP_DEFLATED)
    return {MOODLE: as_csv(rows, plain=True), MOODLE_FEEDBACK: pages.getvalue()}


def upload_notes(record: Record, totals: Mapping[str, float | None]) -> list[str]:
    """What the teacher should know before uploading."""
    if not record.course:
        return []
    final = [entry for entry in record.students if totals.get(entry.id) is not None]
    strangers = [entry.id for entry in final if not entry.account]
    name, size = record.course.platform.title(), len(record.students)
    notes = [f"upload/ has marks for {len(final) - len(strangers)} of {size} students, for {name}."]
    if len(final) < size:
        notes.append("Work that is missing, ungraded or not yet marked is left out, and gets no zero.")
    if strangers:
        notes.append(f"Left out, because {name}'s export did not list them: {', '.join(strangers)}.")
    return notes + record.course.scaling(sum(record.marks.values()))
