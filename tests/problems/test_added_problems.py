"""Problems 4 to 6: their outline's figures, the slips that they name, and the claims of their solutions."""

import numpy as np
import pytest

import axesbits as ab
from axesbits._notebooks import read_page
from axesbits.classroom.fairness import sample_variants
from axesbits.classroom.problems import problem

OUTLINE = {
    4: {
        **dict.fromkeys(
            ["day_rate_hours", "day_rate_fourier", "day_rate_learned", "separate_learned"], "20.74"
        ),
        "separate_hours": "37.80",
        "separate_fourier": "36.06",
    },
    6: {"score_true": "4.03", "score_singletons": "5.64"},
}


def with_variants(number):
    return [problem(number).variant(), *sample_variants(problem(number), 3)]


@pytest.mark.parametrize("number", OUTLINE)
def test_the_outline_figures(number):
    key = problem(number).variant().answer_key()
    assert {name: f"{key[name]:.2f}" for name in OUTLINE[number]} == OUTLINE[number]


@pytest.mark.parametrize("number", [4, 5, 6])
@pytest.mark.parametrize(("language", "words"), [("en", "own addition"), ("ko", "덧붙인 문제")])
def test_the_page_says_that_it_is_an_addition(number, language, words):
    assert words in read_page(problem(number).page, language).cells[0].source


@pytest.mark.parametrize("number", [4, 5, 6])
def test_every_answer_in_bits_recognises_nats(number):
    textbook = problem(number).variant()
    for name, right in textbook.answer_key().items():
        if name not in ("eps_at_two_bits", "angle_that_pays"):
            assert textbook.judge(name, f"{right * np.log(2):.3g}").key == "check.hint.nats", name


def test_a_day_coded_with_its_mean_is_recognised():
    textbook = problem(4).variant()
    v = textbook.facts
    for name, axes in {"hours": np.eye(24), "fourier": v.fourier, "learned": v.learned}.items():
        table = v.days @ axes.T
        separately = sum(ab.coding_rate(column[:, None], v.eps / np.sqrt(24)) for column in table.T)
        for question, answer in (("day_rate", ab.coding_rate(table, v.eps)), ("separate", separately)):
            assert (
                textbook.judge(f"{question}_{name}", f"{answer:.2f}").key == "check.hint.mean_not_subtracted"
            )


@pytest.mark.parametrize(
    ("number", "name", "typed", "hint"),
    [
        (4, "day_rate_hours", "37,8", "diagonal_only"),
        (4, "separate_fourier", "20.7 bits", "jointly"),
        (5, "line_rate_fine", "12.8", "still_a_line"),
        (5, "line_gain_fine", "1", "still_a_line"),
        (5, "eps_at_two_bits", "0.01", "ruler_at_width"),
        (6, "score_singletons", "8.84", "point_is_free"),
        (6, "score_true", "1,209", "all_points"),
        (6, "score_at_right_angle", "1", "one_bit"),
    ],
)
def test_wrong_turns_as_a_reader_types_them(number, name, typed, hint):
    assert problem(number).variant().judge(name, typed).key == f"problem{number}.hint.{hint}"


def test_whole_numbers_of_dimensions_pass():
    textbook = problem(5).variant()
    for name, typed in {"line_gain": "1", "plane_gain": "2", "ball_gain": "3", "line_gain_fine": "3"}.items():
        assert textbook.judge(name, typed).status == "right"


def test_the_saving_is_that_of_really_turning_the_two_hours():
    for variant in with_variants(4):
        v = variant.facts
        pair = v.days[:, v.hour : v.hour + 2]
        before, after = (
            np.log2(1 + 24 * each.var(axis=0) / v.eps**2).sum() / 2
            for each in (pair, ab.learn_axes(pair).encode(pair))
        )
        assert variant.answer_key()["morning_saving"] == pytest.approx(before - after)


def test_the_rounded_numbers_in_the_statements_are_enough():
    for variant in with_variants(4):
        (a, b), (_, c) = np.eye(2) + 24 / variant.facts.eps**2 * variant.facts.pair.round(4)
        assert (
            variant.judge("morning_saving", f"{np.log2(a * c / (a * c - b * b)) / 2:.3g}").status == "right"
        )
    for variant in with_variants(5):
        widths = np.array([float(f"{width:.3g}") for width in variant.facts.widths])
        fine = np.log2(1 + 3 * widths**2 / variant.facts.fine**2).sum() / 2
        for name, answer in {
            "line_rate_fine": fine,
            "eps_at_two_bits": np.sqrt(6) * widths[1:].mean(),
        }.items():
            assert variant.judge(name, f"{answer:.3g}").status == "right"


def test_scores_agree_with_the_library():
    for variant in with_variants(6):
        v, key = variant.facts, variant.answer_key()
        for name, labels in {"true": v.truth, "shuffled": v.shuffled, "singletons": range(300)}.items():
            assert key[f"score_{name}"] == pytest.approx(ab.rate_reduction(v.points, labels, v.eps))
        for degrees, score in (
            (v.angle, key["score_at_angle"]),
            (90, key["score_at_right_angle"]),
            (key["angle_that_pays"], 1),
        ):
            pair = [[1, 0], [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]]
            assert ab.rate_reduction(pair, [0, 1], v.eps) == pytest.approx(score)


def test_random_pairs_rival_the_truth_until_the_whole_bill_is_paid():
    v = problem(6).variant().facts
    pairs = np.random.default_rng(1).permutation(300) // 2
    assert 0.95 < ab.rate_reduction(v.points, pairs, v.eps) / ab.rate_reduction(v.points, v.truth, v.eps) < 1
    true, *others = (ab.code_length(v.points, labels, v.eps).total for labels in (v.truth, pairs, range(300)))
    assert true < min(others)
