"""How little a student gains by handing in a classmate's answers."""

from collections.abc import Sequence

import numpy as np

from axesbits.classroom.model import Problem, Variant

CLASSMATES = 10  # whose answers are tried on each variant


def sample_variants(problem: Problem, count: int = 200) -> list[Variant]:
    """The same `count` personal variants on every call."""
    return [sample_variant(problem, student) for student in range(count)]


def sample_variant(problem: Problem, student: int) -> Variant:
    return problem.vary(np.random.default_rng([problem.number, student]))


def classmate_share(variants: Sequence[Variant]) -> float:
    """The mean share of a problem's marks that another variant's right answers earn.

    A classmate's function is right for everybody, so its marks always count as earned.
    """
    if len(variants) < 2:
        raise ValueError("a classmate's share needs at least two variants")
    problem, keys = variants[0].problem, [variant.answer_key() for variant in variants]
    free = sum(question.marks for name, question in problem.questions.items() if name not in keys[0])
    marked = [name for name in keys[0] if problem.questions[name].marks]
    earned = [
        sum(variant.judge(name, keys[own - step][name]).marks for name in marked)
        for own, variant in enumerate(variants)
        for step in range(1, min(CLASSMATES + 1, len(variants)))
    ]
    return float((np.mean(earned) + free) / problem.marks)
