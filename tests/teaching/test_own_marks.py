"""The teacher's marks and comments, late work, and the class page's notes. Notebooks run in this process."""

import datetime
import io
import json
import re
import shutil
from html import escape
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook
from openpyxl.worksheet.formula import ArrayFormula

from axesbits.classroom.assigning.record import read_record
from axesbits.classroom.grading.marking import mark_class
from axesbits.classroom.grading.marks_sheet import read_sheet
from teaching_kit import SECRET, Work, command, read_rows, snapshot, without_kernels

STORED = Path(__file__).parent / "format-1"
SHARES = "numbers=5,code=3,written=2"


class Course:
    """Problem 1, in which each of the two explanations is worth a mark."""

    def __init__(self, folder, root):
        self.folder, self.handed_in, self.results = folder, root / "handed-in", root / "results"
        self.sheet = self.results / "marks.xlsx"

    def work(self, student, solved=True):
        own = f"why_ledger = 'Shapes, says {student}.'\nwhy_park = 'Parks differ, says {student}.'"
        work = Work(self.folder, student, solved)
        return work.replace(r"(?m)^why_\w+ = .*", "").add(own) if solved else work

    def hand_in(self, work, name):
        work.save(self.handed_in / f"{name}.ipynb")

    def grade(self, *flags, source=None):
        with without_kernels() as runs:
            status = command("grade", self.folder, source or self.handed_in, "--out", self.results, *flags)
        self.ran = [call.kwargs["entry"].id for call in runs.call_args_list]
        return status

    def row(self, student, *columns):
        row = read_rows(self.results / "gradebook.csv")[student]
        return [row[column] for column in columns or ("status", "total")]

    def page(self, name):
        return (self.results / f"{name}.html").read_text("utf-8")

    def cells(self, student, question, sheet=None):
        sheet = sheet or load_workbook(self.sheet).active
        return next(row for row in sheet.iter_rows() if (row[0].value, row[2].value) == (student, question))

    def type(self, student, question, marks=None, comment=None):
        """Returns the address of the marks."""
        book = load_workbook(self.sheet)
        row = self.cells(student, question, book.active)
        row[6].value, row[7].value = marks, comment
        book.save(self.sheet)
        return row[6].coordinate


@pytest.fixture(scope="module")
def first_round(tmp_path_factory):
    root = tmp_path_factory.mktemp("marks")
    options = ["--problems", 1, "--marks", SHARES, "--secret", SECRET]
    assert command("assign", "--count", 4, *options, "--out", root / "set") == 0
    course = Course(root / "set", root / "round")
    for student in ("s001", "s002"):
        course.hand_in(course.work(student), student)
    course.hand_in(course.work("s003", solved=False), "s003")
    assert course.grade() == 0
    return root


@pytest.fixture
def course(first_round, tmp_path):
    return Course(first_round / "set", shutil.copytree(first_round / "round", tmp_path / "round"))


@pytest.fixture(scope="module")
def second_round(first_round):
    course = Course(first_round / "set", shutil.copytree(first_round / "round", first_round / "marked"))
    course.type("s001", "why_ledger", 1)
    course.type("s001", "why_park", 0.5, "Say <b>why</b>.")
    assert course.grade("--update") == 0
    assert course.ran == []
    return first_round / "marked"


@pytest.fixture
def marked(first_round, second_round, tmp_path):
    return Course(first_round / "set", shutil.copytree(second_round, tmp_path / "round"))


def test_the_sheet_has_a_row_for_each_question_and_student(course):
    headings, *rows = load_workbook(course.sheet).active.values
    assert headings == ("id", "name", "question", "answer", "automatic", "max", "marks", "comment")
    questions = read_record(course.folder).questions
    assert [(row[2], row[0]) for row in rows] == [
        (name, f"s00{n}") for name in questions for n in (1, 2, 3, 4)
    ]
    by_key = {(row[0], row[2]): row[3:] for row in rows}
    assert by_key["s001", "why_park"] == ("Parks differ, says s001.", None, 1, None, None)
    assert by_key["s003", "why_park"] == (None, 0, 1, None, None)
    assert by_key["s004", "why_park"] == (None, None, 1, None, None)
    assert by_key["s001", "park_error"][0].startswith("def park_error(")


def test_work_that_awaits_the_teacher_has_no_total(course):
    assert course.row("s001", "status", "total", "1c") == ["to be marked", "", ""]
    assert course.row("s001", "1a") != [""]
    assert course.row("s003") == ["graded", "0"]
    assert "not final" in course.page("feedback/s001")
    means = BeautifulSoup(course.page("class"), "html.parser").select("td:has(.bar) + td")
    assert ["+" in mean.text for mean in means] == [False, True, True]


def test_the_key_gives_a_number_in_each_unit_that_counts(course):
    solved = (course.folder / "teacher/solutions/s001.ipynb").read_text("utf-8")
    thousands, riders = re.search(r"`riders_added` \| `(\S+)` or `(\S+)`", solved).groups()
    assert float(riders) == pytest.approx(1000 * float(thousands))


def test_marks_and_comments_reach_the_total_and_the_feedback_and_survive(marked):
    for again in ("--update", "--force", "--update"):
        assert marked.row("s001") == ["graded", "9.5"]
        assert escape("Say <b>why</b>.") in marked.page("feedback/s001")
        assert [cell.value for cell in marked.cells("s001", "why_park")[6:]] == [0.5, "Say <b>why</b>."]
        assert "has changed" not in marked.page("class")
        assert marked.grade(again) == 0


def test_a_mark_outlives_its_sheet_and_goes_when_its_cell_is_emptied(marked):
    marked.sheet.unlink()
    marked.grade("--update")
    assert marked.row("s001") == ["graded", "9.5"]
    marked.type("s001", "why_park")
    marked.grade("--update")
    assert marked.row("s001") == ["to be marked", ""]


def test_the_teacher_can_overrule_and_can_mark_work_on_paper(marked):
    marks = read_record(marked.folder).marks
    marked.type("s001", "riders_added", 0)
    book = load_workbook(marked.sheet)
    for name in marks:
        marked.cells("s004", name, book.active)[6].value = marks[name]
    book.save(marked.sheet)
    marked.grade("--update")
    assert float(marked.row("s001")[1]) == pytest.approx(9.5 - marks["riders_added"])
    assert marked.row("s004") == ["marked by hand", "10"]


def test_each_bad_mark_is_refused_by_cell_and_nothing_changes(course, capsys):
    book = load_workbook(course.sheet)
    cells = [row[6] for row in book.active.iter_rows() if row[2].value.startswith("why_")]
    marks = [1.5, -1, "good", "1/2", True, datetime.date(2026, 1, 2), "=1/2", "nan"]
    for cell, typed in zip(cells, marks, strict=True):
        cell.value = typed
    book.save(course.sheet)
    before = snapshot(course.results)
    for flag in ("--update", "--force"):
        assert (course.grade(flag), course.ran) == (2, [])
        assert re.findall(r"cell (\w+) ", capsys.readouterr().err) == [cell.coordinate for cell in cells]
    assert snapshot(course.results) == before


@pytest.mark.parametrize("formula", ["=1/2", ArrayFormula("G2", "=1/2")], ids=["plain", "array"])
def test_a_formula_counts_once_a_spreadsheet_has_saved_its_value(course, formula):
    record = read_record(course.folder)
    question = next(iter(record.questions))
    course.type("s001", question, formula)
    with pytest.raises(ValueError, match="G2 is a formula that has no value yet"):
        read_sheet(course.sheet, record, {})
    with ZipFile(io.BytesIO(course.sheet.read_bytes())) as typed, ZipFile(course.sheet, "w") as saved:
        for name in typed.namelist():
            saved.writestr(name, re.sub(rb"</f>(<v ?/>|<v></v>)", b"</f><v>0.5</v>", typed.read(name)))
    assert read_sheet(course.sheet, record, {})["s001", question].marks == 0.5


def test_the_sheet_may_be_sorted_and_added_to(course):
    course.type("s001", "why_ledger", " 0,5 ", "- too short")
    course.type("s001", "why_park", "1")
    book = load_workbook(course.sheet)
    headings, *rows = book.active.values
    sheet = book.create_sheet("mine")
    for row in [["Week 3"], [], ["Seen", *map(str.title, headings)], *(["x", *row] for row in rows[::-1])]:
        sheet.append(row)
    book.remove(book.active)
    book.save(course.sheet)
    edited = course.sheet.read_bytes()
    course.grade("--update")
    assert course.row("s001") == ["graded", "9.5"]
    assert (course.results / "earlier/1/marks.xlsx").read_bytes() == edited


@pytest.mark.parametrize("name", ["marks.xlsx", "results.json"])
def test_a_damaged_file_is_named(course, capsys, name):
    (course.results / name).write_bytes((course.results / name).read_bytes()[:900])
    assert course.grade("--update") == 2
    assert name in capsys.readouterr().err


def test_a_students_text_stays_text_in_the_sheet(course):
    course.hand_in(course.work("s004").add("why_park = '=1+1\\x07\\r\\nmore '"), "s004")
    course.grade("--update")
    answer = course.cells("s004", "why_park")[3]
    assert (answer.value.split(), answer.data_type) == (["=1+1", "more"], "s")
    course.type("s004", "why_park", 1)
    course.grade("--update")
    assert "has changed" not in course.page("class")


def test_an_explanation_without_quotation_marks_is_read_and_not_given_zero(course):
    course.hand_in(course.work("s004").replace(r"why_park = .*", "why_park = It is flat"), "s004")
    course.grade("--update")
    assert [cell.value for cell in course.cells("s004", "why_park")[3:5]] == ["It is flat", None]


def test_a_changed_answer_is_reported_until_it_is_marked_again(marked, capsys):
    marked.hand_in(marked.work("s001").add("why_park = 'On second thoughts.'"), "s001")
    for _ in range(2):
        marked.grade("--update")
        assert "has changed since you marked it: why_park\n" in capsys.readouterr().out
        assert "Parks differ, says s001." in marked.cells("s001", "why_park")[6].comment.text
        assert "has changed since you marked it" in marked.page("class")
        assert marked.row("s001") == ["graded", "9.5"]
    marked.type("s001", "why_park", 1)
    marked.grade("--update")
    assert "has changed" not in marked.page("class")


def test_late_work_on_its_own_is_added_and_shown_as_late(marked, tmp_path):
    before = {student: marked.page(f"feedback/{student}") for student in ("s001", "s002", "s003")}
    marked.work("s004").save(tmp_path / "by mail.ipynb")
    marked.grade("--update", source=tmp_path / "by mail.ipynb")
    assert marked.ran == ["s004"]
    assert before == {student: marked.page(f"feedback/{student}") for student in before}
    shutil.copy(tmp_path / "by mail.ipynb", marked.handed_in)
    for again in ("--update", "--force"):
        marked.grade(again)
        assert [marked.row(each, "late") for each in ("s001", "s004")] == [[""], ["late"]]
        assert ">Late<" in marked.page("feedback/s004")
        assert ">Late<" in marked.page("class")


def test_newer_work_replaces_older_but_a_broken_file_does_not(marked):
    marked.hand_in(marked.work("s001").add("riders_added = 0"), "second try")
    for ran in (["s001"], []):
        marked.grade("--update")
        assert (marked.ran, float(marked.row("s001")[1]) < 9.5) == (ran, True)
    assert "whose marks came to 9.5" in marked.page("class")
    assert "A later cell gives riders_added a new value" in marked.page("feedback/s001")
    before = marked.row("s001")
    (marked.handed_in / "third try.ipynb").write_bytes(marked.work("s001").content()[:3000])
    marked.grade("--update")
    assert marked.row("s001") == before
    assert "third try.ipynb" in marked.page("class")


def test_the_same_work_saved_again_is_not_late(marked):
    before = marked.page("feedback/s001")
    marked.hand_in(marked.work("s001").strip(), "s001")
    marked.grade("--update")
    assert marked.page("feedback/s001") == before


def test_a_doubt_stays_until_the_file_is_given_under_its_owners_id(course, tmp_path):
    doubtful = course.work("s004")
    course.hand_in(doubtful, "s001_hw_s002")
    course.grade("--force")
    course.work("s001").add("x = 1").save(tmp_path / "s001.ipynb")
    course.grade("--update", source=tmp_path / "s001.ipynb")
    assert course.row("s004") == ["owner in doubt", ""]
    assert "Whose is this file?</strong> <code>s001_hw_s002.ipynb" in course.page("class")
    doubtful.save(tmp_path / "s004.ipynb")
    for source in (tmp_path / "s004.ipynb", course.handed_in):
        course.grade("--update", source=source)
        assert course.row("s004", "status", "late") == ["to be marked", ""]
        assert "s001_hw_s002" not in course.page("class")


def test_the_upload_has_the_teachers_marks_and_nobody_who_is_not_marked(tmp_path):
    students = "".join(f'"{n}, Student",4100{n},s00{n},login{n},A,\n' for n in (1, 2, 3))
    export = f"Student,ID,SIS User ID,SIS Login ID,Section,HW (8)\nPoints Possible,,,,,10\n{students}"
    (tmp_path / "canvas.csv").write_text(export, encoding="utf-8")
    course = Course(tmp_path / "set", tmp_path)
    command("assign", tmp_path / "canvas.csv", "--problems", 1, "--marks", SHARES, "--out", course.folder)
    course.hand_in(course.work("s001"), "student1_LATE_41001_71_hw")
    course.grade()
    course.type("s001", "why_ledger", 0)
    course.type("s001", "why_park", 0.5)
    course.hand_in(course.work("s002"), "student2_41002_72_hw")
    course.grade("--update")
    uploaded = (course.results / "upload/canvas.csv").read_text("utf-8").splitlines()[2:]
    assert uploaded == ['"1, Student",41001,s001,login1,A,8.5']
    assert [course.row(student, "late") for student in ("s001", "s002")] == [["late"], [""]]


def test_marks_that_are_saved_while_grading_runs_are_kept(course):
    def grade_and_type(*arguments):
        course.type("s001", "why_park", 1, "Meanwhile.")
        return mark_class(*arguments)

    with patch("axesbits.commands.grade.mark_class", grade_and_type):
        course.grade("--force")
    assert "Meanwhile." in course.page("feedback/s001")


def test_results_that_cannot_be_updated_are_left_alone_and_force_keeps_them(course, tmp_path, capsys):
    other = Course(tmp_path / "other", course.results.parent)
    command("assign", "--count", 4, "--problems", 1, "--out", other.folder)
    course.type("s001", "why_park", 1)
    assert other.grade("--update") == 2
    assert "another assignment" in capsys.readouterr().err
    assert other.grade("--force") == 0
    assert other.cells("s001", "why_park")[6].value is None

    released = Course(STORED, tmp_path / "released")
    released.results.mkdir(parents=True)
    shutil.copy(STORED / "gradebook.csv", released.results)
    before = snapshot(released.results)
    assert released.grade("--update", source=STORED / "handed-in") == 2
    assert "--force" in capsys.readouterr().err
    assert snapshot(released.results) == before
    assert released.grade("--force", source=STORED / "handed-in") == 0
    assert snapshot(released.results / "earlier/1") == before


@pytest.mark.parametrize(("stored_format", "status"), [(1, "right"), (2, "wrong_turn")])
def test_two_figures_earn_the_marks_only_where_three_were_not_asked_for(tmp_path, stored_format, status):
    course = Course(shutil.copytree(STORED, tmp_path / "set"), tmp_path / "set")
    record, notebook = course.folder / "teacher/assignment.json", course.handed_in / "s001.ipynb"
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"format": stored_format}), "utf-8")
    rounded = "def ledger_entry(day, mean, axes): return (axes @ (day - mean)).round(3)"  # one is 0.026
    notebook.write_bytes(notebook.read_bytes().replace(b"-1.53392", f"-1.5\\n{rounded}".encode()))
    course.grade()
    verdicts = json.loads((course.results / "results.json").read_bytes())["students"]["s001"]["verdicts"]
    assert verdicts["riders_added"]["status"] == status
    assert (verdicts["ledger_entry"]["status"] == "right") == (stored_format == 1)
    as_released = read_rows(STORED / "gradebook.csv") == read_rows(course.results / "gradebook.csv")
    assert as_released == (stored_format == 1)


def test_feedback_shows_the_students_own_code_part_by_part(course):
    course.hand_in(course.work("s004").append("def ledger_entry", "# <mine>"), "s004")
    course.grade("--update")
    cards = BeautifulSoup(course.page("feedback/s004"), "html.parser").select("section.card")
    code = ["".join(each.text for each in card.select("pre.listing")) for card in cards]
    assert ["# <mine>" in each for each in code] == [False, True, False]
    assert "def ledger_error" in code[0]
    assert "givens(" not in code[0]


def test_the_class_page_notes_what_is_odd_and_changes_no_mark(course):
    parameters = read_record(course.folder).students[2].parameters["1"]
    course.hand_in(Work(course.folder, "s001"), "s001")
    own = (
        course.work("s002").replace(r"(?s)def (\w+)\(.*", r"def \1(*given): return 0").add("why_park = 'so'")
    )
    course.hand_in(own, "s002")
    key = f"globals().update(p1._problem.variant({json.dumps(parameters)}).answer_key())"
    course.hand_in(course.work("s003", solved=False).add(key), "s003")
    course.hand_in(course.work("s004", solved=False).add("why_park = why_ledger = 'So!'"), "s004")
    course.grade("--force")
    page = BeautifulSoup(course.page("class"), "html.parser")
    assert {fold["id"]: [link.text for link in fold.select("a")] for fold in page.select("details[id]")} == {
        "answer_key": ["s003"],
        "books_solution": ["s001"],
        "blank_functions": ["s003"],
        "same_explanation": ["s002", "s004"],
        "model_answer": ["s001", "s001"],
        "no_explanation": ["s003"],
    }
    assert course.row("s003") == ["graded", "5"]
    assert "answer key" not in course.page("feedback/s003")


def test_the_chart_counts_right_functions_that_carry_no_marks(tmp_path):
    course = Course(tmp_path / "set", tmp_path)
    command("assign", "--count", 1, "--problems", "1a", "--out", course.folder)
    course.hand_in(Work(course.folder, "s001").add("ledger_error_fourier = ledger_error_learned = 9"), "s001")
    course.grade()
    bars = BeautifulSoup(course.page("class"), "html.parser").select(".bar span")
    assert [bar["aria-label"] for bar in bars] == ["Partly right: 1"]
    assert list(read_rows(course.results / "gradebook.csv")["s001"])[5:] == ["1a"]
