"""The four kinds of question. Each collects an answer as plain data, and judges plain data."""

import math
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from axesbits.classroom.answers import Plain, as_array, plain, typed_values
from axesbits.classroom.compare import ROUGH, Band, Comparison, bands, rough_bands, same_values, within
from axesbits.words import say

Facts = Any  # a variant's parameters, givens and workings, as attributes
REASONS = ("not_numbers", "not_finite", "too_large", "not_function")
FAR = 3  # tolerances that must lie between a right answer and one that is meant to fail


class WrongTurn(NamedTuple):
    """A typical mistake: the catalogue key of its hint, and how to make it, in the reference's form."""

    hint: str
    answer: Callable[..., Any]


class Expected(NamedTuple):
    """A question's computed answers, as plain data: the right one, and each wrong turn's with its hint."""

    right: Plain
    wrong: list[tuple[str, Plain]]


@dataclass(frozen=True)
class Verdict:
    """`status` is right, wrong_turn, wrong, blank, unreadable, error, written or unchecked."""

    status: str
    key: str  # the reply in the catalogue; for a wrong turn, its hint
    marks: float = 0
    blanks: Mapping[str, str] = field(default_factory=dict)

    @property
    def reply(self) -> str:
        """What to tell the student, in the language in use. It is text: escape it for HTML."""
        return say(self.key, **self.blanks)


def verdict(status: str, reply: str | None = None, **blanks: str) -> Verdict:
    """A verdict that earns nothing, with one of the standard replies."""
    return Verdict(status, f"check.reply.{reply or status}", blanks=blanks)


@dataclass(frozen=True)
class Question:
    """`name` is the question's id, and the variable or function that holds the student's answer."""

    name: str
    _: KW_ONLY
    marks: float = 0

    def expected(self, facts: Facts) -> Expected:
        return Expected(None, [])

    def collect(self, value: object, facts: Facts) -> Plain:
        return plain(value)

    def judge(self, answer: Plain, expected: Expected) -> Verdict:
        raise NotImplementedError


@dataclass(frozen=True)
class Why(Question):
    """A written explanation, gathered for the teacher and not marked."""

    def judge(self, answer: Plain, expected: Expected) -> Verdict:
        if plain(answer) is None:
            return verdict("blank")
        return verdict("written") if isinstance(answer, str) else verdict("unreadable", "not_text")


@dataclass(frozen=True)
class Computed(Question):
    """A question with a computed answer."""

    reference: Callable[..., Any]
    _: KW_ONLY
    tolerance: float
    wrong_turns: Sequence[WrongTurn] = ()

    def expected(self, facts: Facts) -> Expected:
        wrong = [(turn.hint, self._compute(turn.answer, facts)) for turn in self.wrong_turns]
        return Expected(self._compute(self.reference, facts), wrong)

    def judge(self, answer: Plain, expected: Expected) -> Verdict:
        meanings = self._read(answer, expected.right)
        if isinstance(meanings, Verdict):
            return meanings
        with np.errstate(all="ignore"):
            for meaning in meanings:
                if self._matches(meaning, expected.right, self.tolerance):
                    return Verdict("right", "check.reply.right", self.marks)
                for hint, wrong in expected.wrong:
                    if self._matches(meaning, wrong, self.tolerance):
                        return Verdict("wrong_turn", hint)
        return verdict("wrong", "wrong_function" if isinstance(self, Function) else None)

    def far_apart(self, first: Plain, second: Plain) -> bool:
        """Whether two computed answers could never be taken for each other."""
        meanings = self._read(first, second)
        return isinstance(meanings, Verdict) or not self._matches(meanings[0], second, FAR * self.tolerance)

    def _compute(self, recipe: Callable[..., Any], facts: Facts) -> Plain:
        return np.asarray(recipe(facts), dtype=float).tolist()

    def _read(self, answer: Plain, right: Plain) -> list[Any] | Verdict:
        """What the answer can mean, likeliest first, or the verdict if it cannot be compared at all."""
        raise NotImplementedError

    def _matches(self, meaning: Any, target: Plain, tolerance: float) -> bool:
        raise NotImplementedError


class Target(NamedTuple):
    """What a number means if it falls in one of `bands`: a verdict's status, and its reply's key."""

    status: str
    key: str
    bands: list[Band]


@dataclass(frozen=True, kw_only=True)
class Number(Computed):
    """One number. `factors` are multiples that are as good: (1, -1) for either sign, (1, 1000) for units.

    `tolerance` and `wrong_turns` also decide which variants are drawn. These two do not, so they can be
    changed without changing anybody's variant:

    - `precision`, a function of the right answer, takes the tolerance's place in saying what is right;
    - `more_turns` get their hints in every variant where they can be told from the right answer.
    """

    marks: float = 1
    factors: Sequence[float] = (1,)
    precision: Callable[[float], float] | None = None
    more_turns: Sequence[WrongTurn] = ()
    in_thousands: bool = False  # the answer counts thousands, so a typed "thousand" only names its unit

    @property
    def thousand(self) -> int:
        """What the word "thousand" multiplies a typed number by."""
        return 1 if self.in_thousands else 1000

    def expected(self, facts: Facts) -> Expected:
        right, wrong = super().expected(facts)
        more = [(hint, self._compute(recipe, facts)) for hint, recipe in self.more_turns]
        return Expected(right, wrong + [turn for turn in more if self.far_apart(turn[1], right)])

    def targets(self, expected: Expected) -> list[Target]:
        """Every answer that has a reply of its own. The first to hold a number wins."""
        right = self._rough_bands if ROUGH.get() else self.bands
        return [
            Target("right", "check.reply.right", right(expected.right)),
            *(Target("wrong_turn", hint, self._rough_bands(wrong)) for hint, wrong in expected.wrong),
            Target("wrong_turn", "slips.imprecise", self._rough_bands(expected.right)),
        ]

    def judge(self, answer: Plain, expected: Expected) -> Verdict:
        meanings = self._read(answer, expected.right)
        if isinstance(meanings, Verdict):
            return meanings
        for meaning, (status, key, spans) in product(meanings, self.targets(expected)):
            if within(meaning, spans):
                return Verdict(status, key, self.marks if status == "right" else 0)
        return verdict("wrong")

    def bands(self, target: float, tolerance: float | None = None) -> list[Band]:
        """Every interval in which a number counts as `target`."""
        if tolerance is None:
            tolerance = self.precision(target) if self.precision else self.tolerance
        return [band for k in self.factors for band in bands(k * target, abs(k) * tolerance)]

    def far_apart(self, first: Plain, second: Plain) -> bool:
        ours, theirs = self._rough_bands(first), self._rough_bands(second)
        touching = any(low <= end and start <= high for low, high in ours for start, end in theirs)
        return abs(first - second) > FAR * self.tolerance and not touching

    def _rough_bands(self, target: float) -> list[Band]:
        return [band for k in self.factors for band in rough_bands(k * target, abs(k) * self.tolerance)]

    def _read(self, answer: Plain, right: Plain) -> list[Any] | Verdict:
        if type(answer) is float and math.isfinite(answer):
            return [answer]
        if isinstance(answer, str) and answer.strip():
            return typed_values(answer, self.thousand) or verdict("unreadable", "not_a_number")
        array = _shaped(answer, ())
        return array if isinstance(array, Verdict) else [float(array)]


@dataclass(frozen=True, kw_only=True)
class Array(Computed):
    """A list or table of numbers, compared by one of the functions in `compare`."""

    marks: float = 1
    compare: Comparison = same_values

    def _read(self, answer: Plain, right: Plain) -> list[Any] | Verdict:
        array = _shaped(answer, np.shape(right))
        return array if isinstance(array, Verdict) else [array]

    def _matches(self, meaning: Any, target: Plain, tolerance: float) -> bool:
        return _same(self.compare, meaning, target, tolerance)


@dataclass(frozen=True, kw_only=True)
class Function(Computed):
    """The student's function, which returns a number or an array. It is called on each tuple in `cases`.

    The reference and the wrong turns are functions with the same arguments as the student's.
    """

    cases: Callable[[Facts], Sequence[tuple[Any, ...]]]
    tolerance: float = 1e-4
    compare: Comparison = same_values

    def collect(self, value: object, facts: Facts) -> Plain:
        if not callable(value):
            return None if plain(value) is None else {"unreadable": "not_function"}
        cases = self.cases(facts)
        try:
            with np.errstate(all="ignore"):
                return [plain(value(*deepcopy(case))) for case in cases]
        except (Exception, SystemExit) as error:
            return {"error": plain(f"{type(error).__name__}: {error}"[:300])}

    def _compute(self, recipe: Callable[..., Any], facts: Facts) -> Plain:
        return [np.asarray(recipe(*deepcopy(case)), dtype=float).tolist() for case in self.cases(facts)]

    def _read(self, answer: Plain, right: Plain) -> list[Any] | Verdict:
        if not isinstance(answer, list) or len(answer) != len(right):
            return _fault(answer)
        results = [_shaped(result, np.shape(target)) for result, target in zip(answer, right, strict=True)]
        return next((result for result in results if isinstance(result, Verdict)), [results])

    def _matches(self, meaning: Any, target: Plain, tolerance: float) -> bool:
        return all(_same(self.compare, *pair, tolerance) for pair in zip(meaning, target, strict=True))


def _same(compare: Comparison, answer: np.ndarray, target: Plain, tolerance: float) -> bool:
    try:
        return answer.shape == np.shape(target) and compare(answer, np.array(target), tolerance)
    except ValueError:  # linear algebra gave up on absurd numbers
        return False


def _shaped(answer: Plain, shape: tuple[int, ...]) -> np.ndarray | Verdict:
    """The answer in this shape, give or take dimensions of length one."""
    array = as_array(answer)
    if array is None:
        return _fault(answer)
    if array.squeeze().shape == tuple(length for length in shape if length != 1):
        return array.reshape(shape)
    return verdict("unreadable", "shape" if shape else "not_single", found=str(array.shape), shape=str(shape))


def _fault(answer: Plain) -> Verdict:
    if not isinstance(answer, dict):
        answer = plain(answer)
    if answer is None:
        return verdict("blank")
    report = answer if isinstance(answer, dict) else {}
    if isinstance(report.get("error"), str):
        return verdict("error", error=report["error"][:300])
    reason = report.get("unreadable")
    return verdict("unreadable", reason if isinstance(reason, str) and reason in REASONS else "not_numbers")
