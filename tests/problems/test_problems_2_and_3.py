"""What problems 2 and 3 promise beyond the generic tests."""

import csv
from importlib.resources import files

import numpy as np
import pytest

import axesbits as ab
from axesbits.classroom.problems import problem
from axesbits.data import station

PRINTED_AS = {
    "p2.covariance_7_8": "covariance_morning",
    "p2.covariance_12_13": "covariance_midday",
    "p2.covariance_2_3": "covariance_night",
    "p2.covariance_17_18": "covariance_evening",
    **{
        f"p2.{kind}_pair_{pair}": f"ring_{kind}_{pair}"
        for kind in ("eigenvalue", "frequency")
        for pair in (1, 2, 3)
    },
    "p2.error_shifted_axes": "ring_error_after",
    "p2.error_original_axes": "ring_error_before",
    "p3.train_error_500": "network_error_early",
    "p3.train_error_20000": "network_error_floor",
    "p3.test_error": "network_error_test",
    **{f"p3.cosine_column1_axis{axis}": f"column_cosine_{axis}" for axis in (1, 2, 3)},
    "p3.smallest_principal_cosine": "principal_cosine",
}


def test_the_textbooks_printed_answers_pass():
    rows = csv.DictReader(
        (files("axesbits.book.printed.comparison") / "printed.csv").read_text("utf-8").splitlines()
    )
    printed = {row["id"]: row["printed"] for row in rows}
    for figure, name in PRINTED_AS.items():
        assert problem(int(figure[1])).variant().judge(name, printed[figure]).status == "right", figure


def test_problem_2_accepts_any_phase_in_a_pair_but_no_mixing_of_pairs():
    textbook, hours = problem(2).variant(), np.arange(24)
    waves = [
        np.cos(2 * np.pi * cycles * hours / 24 - phase) / np.sqrt(12)
        for cycles in (2, 1, 3)
        for phase in (0.4 * cycles, 0.4 * cycles - np.pi / 2)
    ]
    assert textbook.judge("ring_axes", np.array(waves).tolist()).status == "right"
    assert textbook.judge("ring_axes", np.roll(waves, 1, axis=0).tolist()).status == "wrong"


def test_problem_2_the_new_covariance_is_the_old_ones_plus_the_mean_days():
    days = station()
    old = np.mean([np.roll(ab.covariance(days), hours, axis=(0, 1)) for hours in range(24)], axis=0)
    mean_days = ab.covariance(ab.all_shifts(days.mean(axis=0)))
    np.testing.assert_allclose(ab.covariance(ab.all_shifts(days)), old + mean_days, atol=1e-12)


def descend_in_single_precision(days, seed, steps, rate):
    """Another machine at its worst: the gradient from the days themselves, with half the digits."""
    rng, x = np.random.default_rng(seed), (days - days.mean(axis=0)).astype(np.float32)
    encoder, decoder = (rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((3, 24), (24, 3)))
    errors = []
    for _ in range(steps):
        codes = x @ encoder.T
        miss = codes @ decoder.T - x
        errors.append((miss**2).sum() / (x**2).sum())
        encoder -= rate * (miss @ decoder).T @ x / len(x)
        decoder -= rate * miss.T @ codes / len(x)
    return decoder, errors


@pytest.mark.parametrize("student", range(10))
def test_problem_3_answers_do_not_depend_on_rounding(student):
    variant = problem(3).vary(np.random.default_rng(student))
    given, key = variant.givens, variant.answer_key()
    decoder, errors = descend_in_single_precision(given["train"], **given["settings"])
    cosines = np.abs(given["learned"] @ decoder[:, 0]) / np.linalg.norm(decoder[:, 0])
    assert errors[given["early"]] == pytest.approx(key["network_error_early"], abs=1e-4)
    assert cosines == pytest.approx([key[f"column_cosine_{axis}"] for axis in (1, 2, 3)], abs=1e-4)


def test_problem_3_one_hidden_cell_finds_axis_1():
    column = ab.train_autoencoder(station(), 1, seed=4, steps=5_000).decoder.T
    assert ab.principal_cosines(column, ab.learn_axes(station()).axes[:1]) == pytest.approx([1], abs=1e-3)
