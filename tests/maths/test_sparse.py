"""The pieces of the sparse-coding experiment."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.fft import dctn

from axesbits.data.photos import CREDITS, photographs
from axesbits.sparse import cells_holding, cosine_axes, cut_patches, sparse_axes, whiten

NOISE = np.random.default_rng(0).standard_normal((20, 31))


@pytest.mark.parametrize(
    ("axis", "share", "cells"),
    [([0, -1, 0], 0.8, 1), ([3, 4], 0.64, 1), ([3, 4], 0.65, 2), ([0.1] * 10, 0.8, 8), ([0, 0], 0.8, 0)],
)
def test_cells_holding_counts_from_the_largest_square(axis, share, cells):
    assert cells_holding(axis, share) == cells


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=12), st.integers(1, 100))
def test_cells_holding_agrees_with_exact_arithmetic(axis, percent):
    squares = sorted((entry**2 for entry in axis), reverse=True)
    fewest = next(n for n in range(len(axis) + 1) if 100 * sum(squares[:n]) >= percent * sum(squares))
    assert cells_holding([axis, np.array(axis) / -7], percent / 100).tolist() == [fewest, fewest]


def test_counting_cells_does_not_load_scikit_learn():
    code = "import sys, axesbits.sparse; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_whitening_scales_each_wave_by_the_stated_gain():
    y, x = np.mgrid[:40, :25]
    slow, fast = np.cos(2 * np.pi * 0.05 * y), np.cos(2 * np.pi * (0.3 * y + 0.4 * x))
    expected = 0.05 * np.exp(-((0.05 / 0.4) ** 4)) * slow + 0.5 * np.exp(-((0.5 / 0.4) ** 4)) * fast
    np.testing.assert_allclose(whiten(7 + slow + fast), expected / expected.std(), atol=1e-10)


def test_patches_are_centred_squares_of_the_photo():
    squares = [NOISE[top : top + 4, left : left + 4].ravel() for top in range(17) for left in range(28)]
    centred = np.array([square - square.mean() for square in squares])
    patches = cut_patches([NOISE, NOISE], each=10, side=4)
    assert patches.shape == (20, 16)
    assert all(np.abs(centred - patch).max(axis=1).min() < 1e-12 for patch in patches)
    assert not np.array_equal(patches, cut_patches([NOISE, NOISE], each=10, side=4, seed=1))


def test_cosine_axes_are_the_dct():
    block = NOISE[:8, :8]
    np.testing.assert_allclose(cosine_axes(8) @ block.ravel(), dctn(block, norm="ortho").ravel(), atol=1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cells_holding([1, 2], 80), "at most 1"),
        (lambda: cells_holding([1, 2], 0), "share"),
        (lambda: cells_holding([1, np.nan], 0.8), "NaN"),
        (lambda: whiten(np.ones((8, 8))), "flat"),
        (lambda: whiten(np.zeros((8, 8, 3))), "2-D"),
        (lambda: whiten(NOISE, cutoff=1e-4), "cutoff"),
        (lambda: cut_patches([]), "empty"),
        (lambda: cut_patches([NOISE], side=21), "side"),
        (lambda: sparse_axes(NOISE, alpha=0), "alpha"),
        (lambda: sparse_axes(NOISE, passes=0), "passes"),
        (lambda: sparse_axes(np.zeros((5, 4))), "zero"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_every_photo_is_grey_and_credited():
    for photo, _ in zip(photographs(), CREDITS, strict=True):
        assert photo.ndim == 2
        assert 0 <= photo.min() < photo.max() <= 1
