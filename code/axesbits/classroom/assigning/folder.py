"""Write an assignment's folder, or add late students to it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from joblib import Parallel, delayed
from tqdm import tqdm

from axesbits.classroom.answers import Plain
from axesbits.classroom.assigning.files import check_folder, write_all
from axesbits.classroom.assigning.notebook import cut, personal_notebook, shown, starters
from axesbits.classroom.assigning.record import RECORD, Entry, Record, read_record
from axesbits.classroom.assigning.roster import Student, folded
from axesbits.classroom.assigning.sheets import Row, as_csv
from axesbits.classroom.problems import problem, problem_numbers
from axesbits.words import speaking

KEY = "teacher/answer-key.csv"
WORTH_WORKERS = 200  # variants to draw


@dataclass(frozen=True)
class Settings:
    """What the teacher asked for. None leaves the choice to an existing folder, or else to the default."""

    problems: list[int] | None = None
    language: str | None = None
    secret: str | None = None


@dataclass(frozen=True)
class _Issue:
    entry: Entry
    notebooks: dict[str, bytes]
    key: dict[str, Plain]


def new_record(settings: Settings) -> Record:
    numbers, language = settings.problems or problem_numbers(), settings.language or "en"
    marks = {name: each.marks for number in numbers for name, each in problem(number).questions.items()}
    with speaking(language):
        return Record(settings.secret or secrets.token_hex(16), language, numbers, marks, starters(numbers))


def assign(students: Sequence[Student], folder: Path, settings: Settings) -> list[str]:
    """Write every notebook that is not there yet, and say what was done. No notebook is ever replaced."""
    check_folder(folder)
    old = read_record(folder) if (folder / RECORD).exists() else new_record(settings)
    _refuse_other_settings(old, settings, folder)
    known = {entry.id for entry in old.students}
    late = [student for student in students if student.id not in known]
    absent = known - {student.id for student in students}
    _refuse_respelt_ids(late, known, absent)

    names = {student.id: student.name for student in students if student.name}
    everyone = [*(replace(each, name=names.get(each.id, each.name)) for each in old.students), *late]
    workers = Parallel(-1 if len(everyone) * len(old.problems) > WORTH_WORKERS else 1, return_as="generator")
    made = workers(delayed(_issue)(replace(old, students=[]), student) for student in everyone)
    issues = list(tqdm(made, "Writing", len(everyone), leave=False, unit="student", disable=None))

    files = {}
    for issue in issues:
        for name, content in issue.notebooks.items():
            if not (folder / name).exists():
                files[name] = content
            elif issue.entry.id not in known and (folder / name).read_bytes() != content:
                raise ValueError(f"{folder / name} is already there: move it, or choose another --out")
    fresh = sum(name.startswith("students/") for name in files)
    report = [f"Wrote {fresh} of {len(issues)} notebooks to {folder / 'students'}."]
    if old.students:
        report.append(f"{len(late)} students are new. No notebook that was already there has changed.")
    if absent:
        report.append(f"No longer listed, but kept in the assignment: {', '.join(sorted(absent))}.")

    files[KEY] = _answer_key(issues)
    if (folder / KEY).is_file() and not files[KEY].startswith(earlier := (folder / KEY).read_bytes()):
        spare = next(
            name for n in count(1) if not (folder / (name := f"{KEY[:-4]}-earlier-{n}.csv")).exists()
        )
        files[spare] = earlier
        report.append(f"The answer key differed, and is kept as {folder / spare}.")
    files[RECORD] = replace(old, students=[issue.entry for issue in issues]).to_bytes()
    write_all(folder, files)
    return [*report, f"Keep {folder / 'teacher'} to yourself: it holds the solutions, and grading needs it."]


def _issue(record: Record, student: Student | Entry) -> _Issue:
    if isinstance(student, Entry):
        entry, variants = student, list(map(student.variant, record.problems))
    else:
        entry, variants = record.enrol(student)
    with speaking(record.language):
        cuts = list(map(cut, variants))
        notebooks = {
            f"students/{entry.id}.ipynb": personal_notebook(entry, cuts),
            f"teacher/solutions/{entry.id}.ipynb": personal_notebook(entry, cuts, solved=True),
        }
    return _Issue(
        entry, notebooks, {name: value for each in variants for name, value in each.answer_key().items()}
    )


def _answer_key(issues: Sequence[_Issue]) -> bytes:
    def cell(answer: Plain) -> str | float:
        return shown(answer) if isinstance(answer, list) else float(shown(answer))

    rows: list[Row] = [[issue.entry.id, issue.entry.name, *map(cell, issue.key.values())] for issue in issues]
    return as_csv([["id", "name", *issues[0].key], *rows])


def _refuse_other_settings(record: Record, settings: Settings, folder: Path) -> None:
    for asked, used, difference in (
        (settings.problems, record.problems, f"--problems {','.join(map(str, record.problems))}"),
        (settings.language, record.language, f"--language {record.language}"),
        (settings.secret, record.secret, "another secret"),
    ):
        if asked not in (None, used):
            raise ValueError(f"{folder} holds an assignment made with {difference}: choose another --out")


def _refuse_respelt_ids(late: Sequence[Student], known: set[str], absent: set[str]) -> None:
    """A changed case, or zeros lost in a spreadsheet, would give an old student a second variant."""
    same_file = {folded(each): each for each in known}
    same_number = {each.lstrip("0"): each for each in absent}
    for student in late:
        if earlier := same_file.get(folded(student.id)) or same_number.get(student.id.lstrip("0")):
            raise ValueError(
                f"the id {student.id!r} is already in this assignment as {earlier!r}: spell it so"
            )
