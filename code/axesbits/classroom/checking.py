"""What a problem's page calls: `p1 = givens(1)`, `check(p1)` and `self_check(p1)`."""

import sys
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from axesbits.classroom.answers import GRAMMAR, plain
from axesbits.classroom.model import Parameters, Part, Problem
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Function, Number, Verdict, Why, verdict
from axesbits.views.check_report import Line, report_html, report_text
from axesbits.words import say

if TYPE_CHECKING:
    from axesbits.views.self_check import SelfCheck


class Givens:
    """A problem's data, as attributes. They are copies, so changing them harms no check."""

    def __init__(self, source: Problem, parameters: Parameters | None) -> None:
        self._problem, self._personal = source, parameters is not None
        self._names = list(values := source.variant(parameters).givens)
        vars(self).update(deepcopy(values))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"no given is called {name!r}: choose from {vars(self).get('_names')}")

    def __repr__(self) -> str:
        return f"Givens({', '.join(self._names)})"


@dataclass(frozen=True, repr=False)
class CheckReport:
    """The verdict on each question by name. A notebook shows it as a list."""

    verdicts: dict[str, Verdict]
    lines: list[Line]
    summary: str

    @property
    def passed(self) -> bool:
        """Whether everything that can be checked is right."""
        return bool(self.lines) and all(line.status == "right" for line in self.lines if line.checked)

    def __repr__(self) -> str:
        return report_text(self.summary, self.lines)

    def _repr_html_(self) -> str:
        return report_html(self.summary, self.lines)


def givens(number: int, parameters: Parameters | None = None) -> Givens:
    """The data of a problem: the textbook's, or a personal variant's."""
    return Givens(problem(number), parameters)


def check(
    data: Givens, part: str | None = None, *, namespace: Mapping[str, object] | None = None
) -> CheckReport:
    """Test the answers and functions in the caller's notebook, for one part or for all.

    Only the textbook's data is used. With personal givens that tests the functions, and leaves the values.
    """
    source = _problem_of(data)
    namespace = sys._getframe(1).f_globals if namespace is None else namespace
    textbook, verdicts, lines = source.variant(), {}, []
    for each in _parts(source, part):
        for question in each.questions:
            name = question.name
            private = data._personal and not isinstance(question, Function | Why)
            if private:
                found = verdict("blank" if plain(namespace.get(name)) is None else "unchecked")
            else:
                found = textbook.judge(name, textbook.collect(name, namespace))
            verdicts[name] = found
            checked = not (private or isinstance(question, Why))
            lines.append(Line(each.label, name, found.status, found.reply, checked))

    if all(line.status == "blank" for line in lines):
        return CheckReport(verdicts, [], say("check.untouched"))
    right = sum(line.status == "right" for line in lines)
    count = sum(line.checked for line in lines)
    summary = say("check.personal" if data._personal else "check.summary", right=right, count=count)
    return CheckReport(verdicts, lines, summary)


def self_check(data: Givens) -> "SelfCheck":
    """A box for each of the problem's numbers, judged in the browser against the textbook's data."""
    from axesbits.views.self_check import SelfCheck  # a grader's kernel has no use for widgets

    source = _problem_of(data)
    boxes = [
        _box(source, part, question)
        for part in source.parts
        for question in part.questions
        if isinstance(question, Number)
    ]
    return SelfCheck(boxes, GRAMMAR)


def _box(source: Problem, part: Part, question: Number) -> dict[str, Any]:
    right, wrong = source.variant().expected(question.name)
    targets = [("right", "check.reply.right", right), *(("wrong_turn", *turn) for turn in wrong)]
    return {
        "name": question.name,
        "label": f"{part.label} {source.label(question.name)}",
        "targets": [
            {"status": status, "reply": say(key), "bands": question.bands(value)}
            for status, key, value in targets
        ],
    }


def _problem_of(data: object) -> Problem:
    if not isinstance(data, Givens):
        raise ValueError(say("check.not_givens"))
    return data._problem


def _parts(source: Problem, letter: str | None) -> list[Part]:
    parts = [part for part in source.parts if letter in (None, part.letter, part.label.strip("()"))]
    if not parts:
        letters = ", ".join(part.letter for part in source.parts)
        raise ValueError(say("check.no_part", part=repr(letter), letters=letters))
    return parts
