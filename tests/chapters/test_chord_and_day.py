"""What the page on the chord and the day says in words, checked on its own code."""

import numpy as np
import pytest

import axesbits as ab
from page_code import run_page


@pytest.fixture(scope="module")
def page():
    return run_page("chord-and-day")


def test_the_late_chord_is_c_e_and_g_after_a_silence(page):
    assert not page.late_sound[: page.RATE // 8].any()
    assert sorted(np.argsort(-ab.magnitudes(page.late_sound))[:3]) == [262, 330, 392]
    np.testing.assert_allclose(ab.magnitudes(page.late_sound), ab.magnitudes(page.sound), atol=1e-9)


def test_the_late_day_is_unlike_any_of_the_stations(page):
    assert page.late_day[11] > 2 * page.days[:, 11].max()


def test_a_shift_turns_a_pair_of_coefficients_and_keeps_its_length(page):
    assert complex(page.late_a, page.late_b) / complex(page.a, page.b) == pytest.approx(1j**0.5)


def test_a_magnitude_is_a_fixed_multiple_of_the_length_of_its_pair(page):
    pairs = (page.days @ page.U[1:23].T).reshape(-1, 11, 2)
    np.testing.assert_allclose(ab.magnitudes(page.days)[:, 1:12], 12**0.5 * np.linalg.norm(pairs, axis=2))
    np.testing.assert_allclose(ab.magnitudes(page.days)[:, 0], page.days.sum(axis=1))
