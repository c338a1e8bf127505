"""A made-up class on Canvas, in a temporary folder, for the guide to run the real commands on."""

import contextlib
import io
import re
import tempfile
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pandas as pd
from openpyxl import load_workbook

from axesbits.classroom.assigning.record import read_record
from axesbits.classroom.spelling import letters
from axesbits.commands.main import main
from axesbits.words import language, say


class SampleClass:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        (self.folder / "export.csv").write_text(say("teachers.export"), encoding="utf-8")

    def run(self, line: str) -> None:
        """Run an `axesbits` command, with its report and without its progress."""
        words = line.split()[1:]
        words += ["--secret", "guide", "--language", language()] if words[0] == "assign" else []
        with contextlib.chdir(self.folder), contextlib.redirect_stderr(io.StringIO()) as errors:
            if main(words):
                raise RuntimeError(errors.getvalue())

    def show(self, name: str) -> None:
        print((self.folder / name).read_text("utf-8-sig"), end="")

    def table(self, name: str) -> pd.DataFrame:
        path = self.folder / name
        read = pd.read_excel if path.suffix == ".xlsx" else pd.read_csv
        return read(path).round(3).set_index("id").astype(object).fillna("")

    def hand_in(self, at: int, explanation: str, slip: str = "", late: bool = False) -> None:
        """One student works in class.ipynb, and Canvas adds it to its zip."""
        record = read_record(self.folder / "hw1")
        entry = record.students[at]
        assert entry.account
        notebook = nbformat.read(self.folder / "hw1/class.ipynb", as_version=4)
        solved = nbformat.read(self.folder / f"hw1/teacher/solutions/{entry.id}.ipynb", as_version=4)
        _, *solutions, _ = (cell.source for cell in solved.cells if cell.cell_type == "code")
        for cell in notebook.cells:
            cell.source = cell.source.replace('student_id = ""', f'student_id = "{entry.id}"')
            if "axesbits" in cell.metadata:
                cell.source = say(f"teachers.explanation.{explanation}")
            elif cell.source in record.starters:
                cell.source = re.sub(r"(?m)^why_.*", "", solutions.pop(0))
        notebook.cells.append(nbformat.v4.new_code_cell(slip))
        name = f"{letters(entry.name)}{'_LATE' * late}_{entry.account.number}_{9001 + at}_class.ipynb"
        with ZipFile(self.folder / "submissions.zip", "a") as archive:
            archive.writestr(name, nbformat.writes(notebook))

    def mark(self, at: int, question: str, marks: float, comment: str | None = None) -> None:
        """The teacher types in one row of marks.xlsx."""
        student = read_record(self.folder / "hw1").students[at].id
        book = load_workbook(path := self.folder / "results/marks.xlsx")
        (row,) = (
            row for row in book.worksheets[0].rows if (row[0].value, row[2].value) == (student, question)
        )
        row[-2].value, row[-1].value = marks, comment and say(f"teachers.comment.{comment}")
        book.save(path)

    def close(self) -> None:
        self._scratch.cleanup()
