"""The teacher's record of an assignment: all that grading needs, and the only source of a variant."""

import hashlib
import hmac
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from axesbits.classroom.assigning.roster import Student, id_fault
from axesbits.classroom.model import Parameters, Part, Variant
from axesbits.classroom.platforms.model import Account, Course
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Question
from axesbits.words import LANGUAGES

FORMAT = 2
RECORD = "teacher/assignment.json"
STAMP = "axesbits-"  # and 16 hexadecimal digits


@dataclass(frozen=True)
class Entry:
    """One student. `stamp` is written in their notebook; `parameters` is keyed by problem number."""

    id: str
    name: str
    stamp: str
    parameters: dict[str, Parameters]
    account: Account | None = None

    def variant(self, number: int) -> Variant:
        return problem(number).variant(self.parameters[str(number)])


@dataclass(frozen=True)
class Record:
    secret: str
    language: str
    problems: list[int]
    marks: dict[str, float]  # of each question that was set, by name
    starters: list[str]  # the starter cells as they were handed out
    students: list[Entry] = field(default_factory=list)
    course: Course | None = None
    site: str | None = None
    rough: bool = False  # set before three figures were asked for, so two still earn the marks

    @cached_property
    def parts(self) -> dict[tuple[int, str], Part]:
        """The parts that were set, by problem number and letter."""
        return {
            (number, part.letter): part
            for number in self.problems
            for part in problem(number).parts
            if any(question.name in self.marks for question in part.questions)
        }

    @cached_property
    def questions(self) -> dict[str, Question]:
        """The questions that were set, in order."""
        asked = (question for part in self.parts.values() for question in part.questions)
        return {question.name: question for question in asked if question.name in self.marks}

    @property
    def chosen(self) -> list[int | str]:
        """As `--problems` lists them: a whole problem by its number, and otherwise its parts."""
        chosen: list[int | str] = []
        for number in self.problems:
            parts = [f"{number}{letter}" for each, letter in self.parts if each == number]
            chosen += [number] if len(parts) == len(problem(number).parts) else parts
        return chosen

    @property
    def class_stamp(self) -> str:
        """The stamp of the one notebook for the whole class."""
        return STAMP + self._digest("class", self.chosen).hex()[:16]

    def enrol(self, student: Student) -> tuple[Entry, list[Variant]]:
        """Draw a student's variants. Each depends on the secret, the id and its problem, and nothing else."""
        variants = [
            problem(number).vary(np.random.default_rng(list(self._digest("variant", student.id, number))))
            for number in self.problems
        ]
        stamp = STAMP + self._digest("stamp", student.id, self.chosen).hex()[:16]
        parameters = {str(variant.problem.number): variant.parameters for variant in variants}
        return Entry(student.id, student.name, stamp, parameters, student.account), variants

    def to_bytes(self) -> bytes:
        return (json.dumps({"format": FORMAT} | asdict(self), ensure_ascii=False, indent=1) + "\n").encode()

    def _digest(self, *facts: object) -> bytes:
        return hmac.digest(self.secret.encode(), json.dumps(facts).encode(), hashlib.sha256)


def read_record(folder: Path) -> Record:
    """The record in a folder that `axesbits assign` wrote."""
    path = folder / RECORD
    if not path.is_file():
        raise ValueError(f"{folder} has no {RECORD}: give the folder that `axesbits assign --out` wrote")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            return _checked(stored)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} is damaged ({cause}): restore it from a copy") from None
    raise ValueError(
        f"{path} has format {stored['format']}, and this release reads format {FORMAT}: upgrade axesbits"
    )


def _account(student: dict[str, Any]) -> Account | None:
    return Account(**student["account"]) if student.get("account") else None


def _checked(stored: dict[str, Any]) -> Record:
    """Format 1 has no accounts, course or site, and is otherwise the same."""
    record = Record(
        str(stored["secret"]),
        stored["language"],
        stored["problems"],
        {name: float(marks) for name, marks in stored["marks"].items()},
        list(map(str, stored["starters"])),
        [
            Entry(each["id"], str(each["name"]), each["stamp"], each["parameters"], _account(each))
            for each in stored["students"]
        ],
        Course(**stored["course"]) if stored.get("course") else None,
        stored.get("site"),
        stored["format"] == 1 or bool(stored.get("rough")),
    )
    if record.language not in LANGUAGES or not record.problems or not record.students:
        raise ValueError("it needs a language, problems and students")
    asked = {name for number in record.problems for name in problem(number).questions}
    if unknown := record.marks.keys() - asked:
        raise ValueError(f"no problem asks for {min(unknown)}")
    for entry in record.students:
        if fault := id_fault(entry.id):
            raise ValueError(fault)
        for number in record.problems:
            if entry.parameters[str(number)].keys() != problem(number).textbook.keys():
                raise ValueError(f"the parameters of {entry.id} do not fit problem {number}")
    return record
