"""A problem, defined once, and a variant of it: the textbook's numbers or one student's."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from axesbits.classroom.answers import Plain
from axesbits.classroom.compare import ROUGH
from axesbits.classroom.questions import Computed, Expected, Facts, Function, Question, Verdict, verdict
from axesbits.words import say

Parameters = dict[str, Any]  # plain JSON data

MOST_DRAWS = 1_000


class Part:
    """A lettered part: one starter cell, and one column of the gradebook."""

    def __init__(self, letter: str, *questions: Question) -> None:
        self.letter, self.questions = letter, questions

    @property
    def label(self) -> str:
        """(a) or (가), in the language in use."""
        return say(f"check.part.{self.letter}")

    @property
    def marks(self) -> float:
        return sum(question.marks for question in self.questions)


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """Each function but `draw` takes the facts so far: the parameters, then the givens, then the workings."""

    number: int
    textbook: Parameters
    draw: Callable[[np.random.Generator], Parameters]  # one try at a personal variant
    givens: Callable[[Facts], dict[str, Any]]  # what the student is handed
    workings: Callable[[Facts], dict[str, Any]] = lambda facts: {}  # results that the questions share
    lesson_holds: Callable[[Facts], bool]
    parts: Sequence[Part]

    @property
    def page(self) -> str:
        return f"exercises/problem-{self.number}"

    @property
    def title(self) -> str:
        return say(f"problem{self.number}.title")

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts)

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.name: question for part in self.parts for question in part.questions}

    def label(self, name: str) -> str:
        """What a question asks, in a few words of the language in use."""
        return say(f"problem{self.number}.ask.{name}")

    def variant(self, parameters: Parameters | None = None) -> "Variant":
        """The problem with these parameters, or with the textbook's."""
        return self._textbook_variant if parameters is None else Variant(self, parameters)

    def vary(self, rng: np.random.Generator) -> "Variant":
        """Draw until the lesson holds, and the answers are far from the textbook's and the wrong turns'."""
        for _ in range(MOST_DRAWS):
            variant = Variant(self, self.draw(rng))
            if self.lesson_holds(variant.facts) and not any(variant.clashes(self.variant())):
                return variant
        raise RuntimeError(f"problem {self.number}: no usable variant in {MOST_DRAWS} draws")

    @cached_property
    def _textbook_variant(self) -> "Variant":
        return Variant(self, self.textbook)


class Variant:
    """A problem with its parameters fixed. Everything else is computed when first needed, and kept."""

    def __init__(self, problem: Problem, parameters: Parameters) -> None:
        if not isinstance(parameters, dict) or parameters.keys() != problem.textbook.keys():
            raise ValueError(f"problem {problem.number} takes the parameters {', '.join(problem.textbook)}")
        self.problem = problem
        self.parameters: Parameters = json.loads(json.dumps(parameters))  # as a record would give them back
        self.givens = problem.givens(_Facts(self.parameters))
        self.facts: Facts = _Facts(self.parameters | self.givens, problem.workings)
        self._expected: dict[str, Expected] = {}

    def expected(self, name: str) -> Expected:
        if name not in self._expected:
            self._expected[name] = self.problem.questions[name].expected(self.facts)
        return self._expected[name]

    def answer_key(self) -> dict[str, Plain]:
        """The right answer to each number and array question."""
        return {question.name: self.expected(question.name).right for question in self._values()}

    def collect(self, name: str, namespace: Mapping[str, object]) -> Plain:
        """One answer from the student's namespace, as JSON data. This calls the student's function."""
        return self.problem.questions[name].collect(namespace.get(name), self.facts)

    def judge(self, name: str, answer: Plain, rough: bool = False) -> Verdict:
        """The verdict on what `collect` gave, or on any other data.

        `rough` accepts two significant figures, for work that was set without asking for three.
        """
        if answer is None:  # spares the workings, which can be slow
            return verdict("blank")
        expected, before = self.expected(name), ROUGH.set(rough)
        try:
            return self.problem.questions[name].judge(answer, expected)
        finally:
            ROUGH.reset(before)

    def clashes(self, other: "Variant | None" = None) -> Iterator[str]:
        """The questions whose answer is near a wrong turn's or, if they carry marks, near `other`'s."""
        return (question.name for question in self._values() if self._clashes(question, other))

    def _clashes(self, question: Computed, other: "Variant | None") -> bool:
        right, wrong = self.expected(question.name)
        wrong = wrong[: len(question.wrong_turns)]  # a number's `more_turns` refuse no variant
        rivals = [answer for _, answer in wrong]
        if other and question.marks:
            rivals.append(other.expected(question.name).right)
        return not all(question.far_apart(rival, right) for rival in rivals) or any(
            self.judge(question.name, answer).key != hint for hint, answer in wrong
        )

    def _values(self) -> list[Computed]:
        questions = self.problem.questions.values()
        return [each for each in questions if isinstance(each, Computed) and not isinstance(each, Function)]


class _Facts:
    """Values as attributes. The first name that is missing brings in the rest."""

    def __init__(self, known: dict[str, Any], rest: Callable[[Facts], dict[str, Any]] | None = None) -> None:
        vars(self).update(known, _rest=rest)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not self._rest:
            raise AttributeError(f"no parameter, given or working is called {name!r}")
        vars(self).update(self._rest(_Facts(vars(self))), _rest=None)
        return getattr(self, name)


def uniform(rng: np.random.Generator) -> Callable[[float, float], float]:
    """For a problem's `draw`: `between(low, high)`, to two decimals so that a statement can quote it."""
    return lambda low, high: round(rng.uniform(low, high), 2)
