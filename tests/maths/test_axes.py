import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from axesbits import all_shifts, covariance, fourier_axes, learn_axes, magnitudes, shift
from axesbits.data import station
from samples import rotation, seeds, tables

makers = st.sampled_from([learn_axes, fourier_axes])


@given(tables(), makers)
def test_axes_are_orthonormal_and_ranked(days, make):
    axes = make(days)
    assert_allclose(axes.axes @ axes.axes.T, np.eye(days.shape[1]), atol=1e-12)
    assert (np.diff(axes.variances) <= 0).all()
    assert_allclose(axes.variances, axes.encode(days).var(axis=0), atol=1e-10)


@given(tables(), makers)
def test_parseval_and_exact_reconstruction(days, make):
    axes = make(days)
    assert_allclose((axes.encode(days) ** 2).sum(1), ((days - days.mean(0)) ** 2).sum(1), atol=1e-10)
    assert_allclose(axes.decode(axes.encode(days)), days, atol=1e-10)


@given(tables(), makers, seeds)
def test_error_is_residual_over_deviation_from_the_training_mean(days, make, seed):
    axes, test = make(days), np.random.default_rng(seed).normal(size=days.shape)
    for k in range(days.shape[1] + 1):
        direct = ((test - axes.reconstruct(test, k)) ** 2).sum() / ((test - days.mean(0)) ** 2).sum()
        assert axes.error(test, k) == pytest.approx(direct, abs=1e-12)


@given(tables())
def test_learned_axes_never_lose_to_fourier_on_training_days(days):
    assert (learn_axes(days).errors(days) <= fourier_axes(days).errors(days) + 1e-12).all()


@given(tables(), seeds)
def test_learned_variances_do_not_depend_on_the_coordinates(days, seed):
    turned = days @ rotation(days.shape[1], seed) + 5
    assert_allclose(learn_axes(turned).variances, learn_axes(days).variances, atol=1e-10)


@given(tables())
def test_the_largest_entry_of_a_learned_axis_is_positive(days):
    axes = learn_axes(days).axes
    assert_allclose(axes.max(axis=1), np.abs(axes).max(axis=1))


@given(tables(), st.integers(-50, 50))
def test_magnitudes_do_not_notice_a_shift(days, hours):
    assert_allclose(magnitudes(shift(days, hours)), magnitudes(days), atol=1e-10)


@given(tables())
def test_adding_all_shifts_makes_waves_the_best_axes(days):
    ring = all_shifts(days)
    cov = covariance(ring)
    assert_allclose(np.roll(cov, (1, 1), axis=(0, 1)), cov, atol=1e-10)
    assert_allclose(learn_axes(ring).variances, fourier_axes(ring).variances, atol=1e-10)


def test_a_late_day_moves_towards_midnight_and_wraps():
    assert shift([1, 2, 3, 4], 1).tolist() == [4, 1, 2, 3]


def test_fourier_axes_are_the_waves_they_are_named_for():
    fourier = fourier_axes(station())
    for axis, k, kind in zip(fourier.axes, fourier.frequencies, fourier.kinds, strict=True):
        wave = getattr(np, kind)(2 * np.pi * k * np.arange(24) / 24)
        assert_allclose(axis, wave / np.linalg.norm(wave), atol=1e-12)


@pytest.mark.parametrize("make", [learn_axes, fourier_axes])
@pytest.mark.parametrize("copies", [1, 3, 7])
def test_days_that_never_vary_lose_nothing(make, copies):
    days = [[0.1, 0.7, 1 / 3]] * copies
    axes = make(days)
    assert axes.errors(days).tolist() == [0, 0, 0, 0]
    assert axes.shares.tolist() == [0, 0, 0]
    assert axes.needed(days) == 0
