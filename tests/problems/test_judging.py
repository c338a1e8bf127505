"""Reading typed numbers, comparing answers, and the check call."""

import numpy as np
import pytest

from axesbits.classroom import check, givens
from axesbits.classroom.answers import typed_values
from axesbits.classroom.compare import (
    same_axes,
    same_eigenspaces,
    same_in_any_order,
    same_magnitudes,
    same_partition,
    same_subspace,
    same_values,
)
from axesbits.classroom.fairness import classmate_share
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Array, Number, WrongTurn
from problem_fixtures import TYPED

BASIS = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0][:4]
TURN = np.array([[0.6, 0.8], [-0.8, 0.6]])


def status(question, answer):
    return question.judge(answer, question.expected(None)).status


@pytest.mark.parametrize("text", TYPED)
def test_typed_numbers_are_read_as_meant(text):
    assert typed_values(text) == pytest.approx(TYPED[text])


@pytest.mark.parametrize(
    ("right", "tolerance", "passing", "rough", "failing"),
    [
        (0.4663, 0.0005, [0.466, "46.6%", [0.466]], [0.47, 0.467], [0.5, 0.46, 0.468, 46.6]),
        (0.0684, 0.0005, [0.068], [0.07], [0.1, 0.06]),
        (0.0058, 0.0001, [0.0058], [0.006], [0.01, 0]),
        (1.75, 0.005, ["7/4"], [1.7, 1.8], [2, 1.76]),
        (9.966, 0.001, [9.97], [10], [9.9]),
        (1209.4, 0.05, [1209, 1210, "1,209"], [], [1200, 1208, 1.209]),
        (4.537, 0.001, ["4,537", 4.54], [4.5], [4537, 5]),
        (1234, 0, [1234, 1234.0], [], [1230, 1234.01]),
    ],
)
def test_three_figures_are_right_and_fewer_are_close(right, tolerance, passing, rough, failing):
    question = Number("x", lambda v: right, tolerance=tolerance)
    for answers, expected in ((passing, "right"), (rough, "wrong_turn"), (failing, "wrong")):
        assert [status(question, answer) for answer in answers] == [expected] * len(answers)


@pytest.mark.parametrize(
    ("compare", "right", "same", "different"),
    [
        (same_values, [1.234, 20.74], [1.23, 20.7], [20.74, 1.234]),
        (same_magnitudes, [1, -2], [-1, -2], [2, 1]),
        (same_in_any_order, [[1, 2], [3, 4]], [[3, 4], [1, 2]], [[1, 2], [1, 2]]),
        (same_axes, BASIS, BASIS * [[1], [-1], [-1], [1]], np.abs(BASIS)),
        (same_subspace, BASIS[:2], 3 * TURN @ BASIS[:2], BASIS[[0, 0]]),
        (same_eigenspaces(2, 2), BASIS, np.kron(np.eye(2), TURN) @ BASIS, BASIS[[0, 2, 1, 3]]),
        (same_partition, [0, 0, 1, 2], [7, 7, 0, 3], [0, 1, 1, 2]),
    ],
)
def test_comparisons_ignore_only_what_is_arbitrary(compare, right, same, different):
    question = Array("x", lambda v: right, tolerance=1e-3, compare=compare)
    assert (status(question, same), status(question, different)) == ("right", "wrong")
    for filler in (0, 1e308):
        assert status(question, np.full(np.shape(right), filler)) == "wrong"
    assert status(question, np.ones(17)) == "unreadable"


def test_a_precision_narrows_what_is_right_but_not_what_is_far_apart():
    loose = Number("x", lambda v: 14.21, tolerance=0.2)
    strict = Number("x", lambda v: 14.21, tolerance=0.2, precision=lambda right: 0.1)
    assert [status(question, 14.4) for question in (loose, strict)] == ["right", "wrong_turn"]
    assert [strict.far_apart(other, 14.21) for other in (14.7, 14.9)] == [False, True]


def test_a_further_turn_is_dropped_where_it_lands_on_the_answer():
    turns = [WrongTurn("near", lambda v: 5.001), WrongTurn("far", lambda v: 7)]
    question = Number("x", lambda v: 5, tolerance=0.01, more_turns=turns)
    assert question.expected(None).wrong == [("far", 7)]


def test_a_function_that_fails_is_reported_as_text():
    def ledger_error(*arguments):
        raise KeyError("<script>{0}")

    report = check(givens(1), "a", namespace={"ledger_error": ledger_error})
    assert report.verdicts["ledger_error"].status == "error"
    assert "<script>{0}" in repr(report) and "<script>" not in report._repr_html_()


def test_changing_the_givens_or_the_arguments_harms_no_check():
    def ledger_entry(day, mean, axes):
        day -= mean
        return axes @ day

    data = givens(1)
    data.day[:] = 0
    for _ in range(2):
        report = check(data, "b", namespace={"ledger_entry": ledger_entry})
        assert report.verdicts["ledger_entry"].status == "right"
    assert givens(1).day.any()


def test_a_personal_check_says_nothing_about_personal_numbers():
    variant = problem(1).vary(np.random.default_rng(0))
    data, key = givens(1, variant.parameters), variant.answer_key()
    assert repr(check(data, namespace=key)) == repr(check(data, namespace=dict.fromkeys(key, 12345)))


def test_identical_variants_share_everything():
    assert classmate_share([problem(1).variant()] * 3) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: givens(99), "no problem 99"),
        (lambda: givens(1, {"seed": 1}), "takes the parameters"),
        (lambda: check(1), "givens"),
        (lambda: check(givens(1), "z"), "no part 'z'"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
