"""What the page on symmetry says in words, checked on its own code."""

import numpy as np
import pytest

import axesbits as ab
from axesbits.data import ring, station
from page_code import run_page


@pytest.fixture(scope="module")
def page():
    return run_page("symmetry")


def test_only_the_rings_covariance_tends_to_a_circulant(page):
    def gap(days):  # a circulant matrix is one that shifting the days leaves alone
        covariance = ab.covariance(days)
        shifted = np.mean([np.roll(covariance, hours, axis=(0, 1)) for hours in range(24)], axis=0)
        return np.linalg.norm(covariance - shifted) / np.linalg.norm(covariance)

    assert page.gap == pytest.approx(gap(page.ring_days))
    assert gap(ring(days=48_000)) < page.gap / 2 < 0.03
    assert gap(station(days=48_000)) > 0.5


def test_the_rings_axes_are_waves_two_to_a_frequency(page):
    np.testing.assert_allclose(page.C @ page.u, page.eigenvalue * page.u, atol=1e-12)
    energy = ab.magnitudes(ab.learn_axes(page.ring_days).axes[:4]) ** 2
    assert energy.argmax(axis=1).tolist() == [1, 1, 2, 2]
    assert (energy.max(axis=1) / energy.sum(axis=1)).min() > 0.99


def test_learning_pays_at_the_station_and_not_on_the_ring(page):
    assert page.on_ring[0] == pytest.approx(page.on_ring[1], abs=0.002)
    assert page.at_station[0] < page.at_station[1] / 2


def test_axes_learned_from_strips_of_photographs_are_the_dct(page):
    assert page.agreement.min() > 0.99
