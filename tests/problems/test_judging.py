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
from axesbits.classroom.questions import Array, Number
from problem_fixtures import TYPED

BASIS = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0][:4]
TURN = np.array([[0.6, 0.8], [-0.8, 0.6]])


def status(question, answer):
    return question.judge(answer, question.expected(None)).status


@pytest.mark.parametrize("text", TYPED)
def test_typed_numbers_are_read_as_meant(text):
    assert typed_values(text) == pytest.approx(TYPED[text])


@pytest.mark.parametrize(
    ("right", "tolerance", "passing", "failing"),
    [
        (0.4663, 0.0005, [0.47, 0.466, "46.6%", [0.466]], [0.5, 0.46, 0.468, 46.6]),
        (0.0684, 0.0005, [0.07, 0.068], [0.1, 0.06]),
        (0.0058, 0.0001, [0.006], [0.01, 0]),
        (1.75, 0.005, [1.7, 1.8, "7/4"], [2, 1.76]),
        (1209.4, 0.05, [1209, 1210, "1,209"], [1200, 1208, 1.209]),
        (4.537, 0.001, ["4,537", 4.5], [4537, 5]),
        (1234, 0, [1234, 1234.0], [1230, 1234.01]),
    ],
)
def test_rounding_is_allowed_and_nothing_else(right, tolerance, passing, failing):
    question = Number("x", lambda v: right, tolerance=tolerance)
    assert [status(question, answer) for answer in passing] == ["right"] * len(passing)
    assert [status(question, answer) for answer in failing] == ["wrong"] * len(failing)


@pytest.mark.parametrize(
    ("compare", "right", "same", "different"),
    [
        (same_values, [1.234, 20.74], [1.2, 20.7], [20.74, 1.234]),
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


@pytest.mark.parametrize(
    ("name", "typed", "key"),
    [
        ("ledger_error_fourier", "0,468", "check.reply.right"),
        ("ledger_error_learned", "6.7%", "check.reply.right"),
        ("coefficient_2", "−1.43", "check.reply.right"),
        ("coefficient_2", "1.43", "check.reply.right"),
        ("coefficient_2", "1,430", "problem1.hint.coefficient_in_riders"),
        ("riders_added", "−1.03", "check.reply.right"),
        ("riders_added", "-1,030", "check.reply.right"),
        ("riders_added", "1,430", "problem1.hint.head_count"),
        ("riders_added", "-1.43", "problem1.hint.head_count"),
        ("riders_added", "-1,090", "problem1.hint.whole_gap"),
        ("park_error_learned", "0.528", "check.reply.right"),
        ("park_error_fourier", "0.464", "check.reply.right"),
        ("park_error_relearned", "0.006", "check.reply.right"),
    ],
)
def test_the_textbooks_printed_answers_and_its_wrong_turn(name, typed, key):
    assert problem(1).variant().judge(name, typed).key == key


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
