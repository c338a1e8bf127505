"""marks.xlsx: a row for each question and student, with two columns that are the teacher's own."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from axesbits.classroom.assigning.record import Record
from axesbits.classroom.grading.listing import cell_text
from axesbits.classroom.grading.scores import HandMark, Result
from axesbits.words import say

SHEET = "marks.xlsx"
WIDTHS = {
    "id": 14,
    "name": 18,
    "question": 26,
    "answer": 72,
    "automatic": 12,
    "max": 8,
    "marks": 9,
    "comment": 48,
}
NEEDED = ("id", "question", "answer", "marks", "comment")
LARGEST_SHEET = 500_000_000  # bytes, unpacked
MOST_COLUMNS = 50
HEADING_ROWS = 20  # searched for the headings
MOST_FAULTS = 10  # named in one message
ROUNDING = 0.005  # 1.67 is full marks out of 5/3
TYPED_MARK = re.compile(r"[+-]?(\d+(\.\d*|,\d\d?)?|\.\d+)")
AWAITED, CHANGED = "FFF4C2", "FAD2C0"  # fills
_UNCOMPUTED = object()

HandMarks = dict[tuple[str, str], HandMark]  # by id and question


def as_sheet(record: Record, results: Sequence[Result]) -> bytes:
    """Ordered by question, so that the teacher reads the whole class's answers to one, and then the next."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("marks")
    for style in _styles():
        book.add_named_style(style)
    for column, width in enumerate(WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "D2"
    last = len(record.questions) * len(results) + 1
    sheet.auto_filter.ref = f"A1:H{last}"
    rule = DataValidation(
        "decimal",
        "0",
        f"F2+{ROUNDING}",
        showErrorMessage=True,
        allow_blank=True,
        error=say("marking.sheet.range"),
    )
    rule.add(f"G2:G{last}")
    sheet.data_validations.append(rule)

    def cell(value: str | float | None, style: str) -> Any:
        made = WriteOnlyCell(sheet, (cell_text(value) or None) if isinstance(value, str) else value)
        made.style = style
        if isinstance(made.value, str):
            made.data_type = "s"
        return made

    sheet.append([cell(heading, "heading") for heading in WIDTHS])
    changed = {(result.entry.id, name) for result in results for name in result.changed}
    for name in record.questions:
        for result in results:
            given = result.by_hand.get(name, HandMark(None, "", ""))
            marks = cell(given.marks, "awaited" if result.graded and result.mark(name) is None else "number")
            if (result.entry.id, name) in changed:
                marks.style = "changed"
                note = say("marking.sheet.changed", answer=cell_text(given.answer) or "–")
                marks.comment = Comment(note, "axesbits", height=180, width=420)
            texts = (result.entry.id, result.entry.name, name, result.texts.get(name, ""))
            numbers = (result.automatic(name), record.marks.get(name, 0))
            sheet.append(
                [
                    *(cell(text, "words") for text in texts),
                    *(cell(number, "number") for number in numbers),
                    marks,
                    cell(given.comment, "words"),
                ]
            )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _styles() -> Iterator[NamedStyle]:
    top = Alignment(vertical="top")
    yield NamedStyle("heading", font=Font(name="Calibri", size=11, bold=True))
    font = Font(name="Calibri", size=11)
    yield NamedStyle(
        "words", font=font, number_format="@", alignment=Alignment(vertical="top", wrap_text=True)
    )
    yield NamedStyle("number", font=font, alignment=top)
    for name, colour in (("awaited", AWAITED), ("changed", CHANGED)):
        yield NamedStyle(name, font=font, alignment=top, fill=PatternFill("solid", fgColor=colour))


def read_sheet(path: Path, record: Record, known: Mapping[tuple[str, str], HandMark]) -> HandMarks:
    """The teacher's marks: those in the sheet, and the `known` ones whose rows have gone.

    An entry that is as it was known keeps the answer that it was given for.
    """
    if not path.exists():
        return dict(known)
    students, questions = {entry.id for entry in record.students}, record.questions
    found, faults, seen = dict(known), [], dict[tuple[str, str], str]()
    for row, where in _rows(path):
        key = (_text(row["id"]), _text(row["question"]))
        if row["marks"] is _UNCOMPUTED:
            faults.append(
                f"{where['marks']} is a formula that has no value yet: save the file in a spreadsheet"
            )
        elif not (_text(row["marks"]) or _text(row["comment"])):
            if key not in seen:
                found.pop(key, None)
        elif key[0] not in students:
            faults.append(f"{where['id']} is {key[0]!r}, which is no id of this assignment")
        elif key[1] not in questions:
            faults.append(f"{where['question']} is {key[1]!r}, which is no question of this assignment")
        elif key in seen:
            faults.append(f"{where['marks']} and {seen[key]} are both for {key[1]} of {key[0]}: keep one")
        else:
            seen[key] = where["marks"]
            try:
                marks = _marks(row["marks"], record.marks.get(key[1], 0))
            except ValueError as error:
                faults.append(
                    f"{where['marks']} ({key[0]}, {key[1]}) is {_text(row['marks'])[:40]!r}, {error}"
                )
                continue
            given = HandMark(marks, _text(row["comment"]), _text(row["answer"]))
            unedited = key in known and replace(known[key], answer=given.answer) == given
            found[key] = known[key] if unedited else given
    if faults:
        more = [f"and {len(faults) - MOST_FAULTS} more"] * (len(faults) > MOST_FAULTS)
        listed = "\n  ".join([*(f"cell {fault}" for fault in faults[:MOST_FAULTS]), *more])
        raise ValueError(f"{path} needs mending, and nothing has been changed:\n  {listed}")
    return found


def _rows(path: Path) -> Iterator[tuple[dict[str, Any], dict[str, str]]]:
    """Each row below the headings, and its cells' addresses, by heading. The teacher may sort and add."""
    as_typed = _sheets(path, computed=False)
    has_formulas = any(_is_formula(cell) for sheet in as_typed for row in sheet for cell in row)
    computed = _sheets(path, computed=True) if has_formulas else as_typed
    for values, formulas in zip(computed, as_typed, strict=True):
        top = [[_text(value).lower() for value in row] for row in values[:HEADING_ROWS]]
        if not (start := next((n for n, row in enumerate(top, 1) if set(NEEDED) <= set(row)), 0)):
            continue
        columns = {heading: top[start - 1].index(heading) for heading in NEEDED}
        for number, (row, typed) in enumerate(zip(values[start:], formulas[start:], strict=True), start + 1):
            cells = {name: typed[at] if row[at] is None else row[at] for name, at in columns.items()}
            if row[columns["marks"]] is None and _is_formula(cells["marks"]):
                cells["marks"] = _UNCOMPUTED
            if any(cell is not None for cell in cells.values()):
                yield cells, {name: f"{get_column_letter(at + 1)}{number}" for name, at in columns.items()}
        return
    raise ValueError(f"{path} has lost its headings: one row must hold {', '.join(NEEDED)}")


def _sheets(path: Path, computed: bool) -> list[list[tuple[Any, ...]]]:
    """Each sheet's rows, with formulas as their values or as they were typed."""
    content = io.BytesIO(path.read_bytes())
    try:
        with ZipFile(content) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= LARGEST_SHEET:
            with warnings.catch_warnings(action="ignore"):  # of the features that openpyxl leaves out
                sheets = load_workbook(content, read_only=True, data_only=computed).worksheets
                for sheet in sheets:
                    sheet.reset_dimensions()  # some programs state them wrongly
                return [list(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)) for sheet in sheets]
    except Exception:  # a damaged workbook can fail in any way
        raise ValueError(
            f"{path} is not a whole .xlsx workbook: save it again as one, with no password, "
            "or move it away to go back to the marks last taken in"
        ) from None
    raise ValueError(f"{path} is too large: the limit is {LARGEST_SHEET // 10**6} MB, unpacked")


def _is_formula(typed: object) -> bool:
    return (
        typed.startswith("=") if isinstance(typed, str) else type(typed) in (ArrayFormula, DataTableFormula)
    )


def _marks(value: object, most: float) -> float | None:
    if not (text := _text(value)):
        return None
    if type(value) not in (int, float) and not TYPED_MARK.fullmatch(text):
        raise ValueError(f"which is not a number from 0 to {most:g}")
    marks = float(text.replace(",", "."))
    if not 0 <= marks <= most + ROUNDING:
        raise ValueError(
            f"which is not from 0 to {most:g}"
            if most
            else "but this question was set with no marks (see assign --marks)"
        )
    return most if marks > most - 1e-9 else marks


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else cell_text(str(value).replace("_x000D_", "").replace("\r\n", "\n"))
