"""The maths needs NumPy alone. SciPy is the reference for what it does without SciPy."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.vq import kmeans2, vq
from scipy.linalg import subspace_angles
from scipy.stats.contingency import crosstab

from axesbits import kmeans, purity
from axesbits.autoencoder import principal_angles
from axesbits.clusters import largest_first, nearest
from axesbits.data import lines
from samples import seeds


@given(seeds, st.integers(1, 4), st.integers(1, 4), st.booleans())
def test_principal_angles(seed, j, k, repeated):
    rng = np.random.default_rng(seed)
    first, second = rng.normal(size=(j, 9)), rng.normal(size=(k, 9))
    first = np.vstack([first, 2 * first]) if repeated else first
    expected = np.sort(subspace_angles(first.T, second.T))
    np.testing.assert_allclose(principal_angles(first, second), expected, atol=1e-12)


def test_a_tiny_principal_angle_keeps_its_digits():
    assert principal_angles([[1, 0]], [[1, 1e-12]]) == pytest.approx([1e-12], rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("points", "k"), [(lines()[0], 3), (lines(7)[0], 8), (np.repeat(np.arange(6.0).reshape(3, 2), 4, 0), 5)]
)
def test_kmeans_from_each_seed(points, k):
    for seed in range(20):
        with warnings.catch_warnings(action="ignore"):  # the last table empties clusters
            centres, labels = kmeans2(points, k, iter=100, minit="points", rng=np.random.default_rng(seed))
        assert kmeans(points, k, [seed]).labels.tolist() == largest_first(labels).tolist()
        assert nearest(points, centres).tolist() == vq(points, centres)[0].tolist()


@given(seeds)
def test_purity(seed):
    labels, truth = np.random.default_rng(seed).integers(4, size=(2, 30))
    assert purity(labels, truth) == pytest.approx(crosstab(labels, truth).count.max(axis=1).sum() / 30)
