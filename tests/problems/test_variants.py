"""Personal variants keep the lesson, defeat copying, and stay as they were handed out."""

import json
from pathlib import Path

import pytest

from axesbits.book.problem9 import problem as p9
from axesbits.classroom.fairness import classmate_share, sample_variants
from axesbits.classroom.problems import problem
from problem_fixtures import EVERY_PROBLEM, variant_of, variants_of

# The first variants that `sample_variants` drew in that release, with their answers.
RELEASED = json.loads(Path(__file__).with_name("variants-befe677.json").read_text("utf-8"))


@EVERY_PROBLEM
def test_a_class_gets_distinct_variants_that_defeat_copying(problem):
    variants, textbook_key = variants_of(problem.number, 10), problem.variant().answer_key()
    assert len({json.dumps(variant.parameters) for variant in variants}) == len(variants)
    for variant in variants:
        assert problem.lesson_holds(variant.facts)
        assert sum(variant.judge(name, answer).marks for name, answer in textbook_key.items()) == 0
    assert classmate_share(variants) < 0.05


@EVERY_PROBLEM
def test_a_variant_can_be_made_again(problem):
    first = variant_of(problem.number, 0)
    assert [variant.parameters for variant in sample_variants(problem, 1)] == [first.parameters]
    assert problem.variant(json.loads(json.dumps(first.parameters))).answer_key() == first.answer_key()


@pytest.mark.parametrize("number", [int(number) for number in RELEASED])
def test_released_variants_are_drawn_again_and_keep_their_answers(number):
    for student, stored in enumerate(RELEASED[str(number)]):
        drawn = variant_of(number, student)
        assert drawn.parameters == stored["parameters"]
        assert drawn.answer_key().keys() == stored["answers"].keys()
        for name, answer in stored["answers"].items():
            assert drawn.judge(name, answer).status == "right", name
            if isinstance(answer, float):
                assert drawn.expected(name).right == pytest.approx(answer, abs=1e-9), name


def test_a_recorded_variant_of_problem_9_is_marked_without_running_kmeans(monkeypatch):
    drawn = variant_of(9, 0)
    monkeypatch.delattr(p9, "kmeans")
    assert problem(9).variant(drawn.parameters).answer_key() == drawn.answer_key()
