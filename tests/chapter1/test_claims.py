"""What the prose of chapter 1 says in words, where no computed number on the page would show it wrong."""

import numpy as np
import pytest
from scipy.fft import dct
from scipy.linalg import circulant

import axesbits as ab
from axesbits.data import station
from axesbits.data.photos import photographs
from axesbits.data.symmetric import NOTES, RATE, chord, ring

TRAIN, TEST = station(seed=0), station(seed=1)
LEARNED, FOURIER = ab.learn_axes(TRAIN), ab.fourier_axes(TRAIN)
LATE = ab.shift(LEARNED.mean, 3)


def largest(values, count):
    return sorted(np.argsort(-values)[:count])


def test_the_late_chord_is_the_same_three_notes_after_a_silence():
    sound, delay = chord(), RATE // 8
    late = ab.shift(sound, delay)
    assert not late[:delay].any()
    assert largest(ab.magnitudes(late), 3) == list(NOTES)
    np.testing.assert_allclose(ab.magnitudes(late), ab.magnitudes(sound), atol=1e-9)


def test_a_late_day_is_unlike_any_of_the_stations():
    assert ab.shift(TRAIN[0], 3)[11] > 2 * TRAIN[:, 11].max()


def test_a_magnitude_is_a_fixed_multiple_of_the_length_of_its_pair():
    pairs = (TRAIN @ ab.waves(24)[1:23].T).reshape(-1, 11, 2)
    np.testing.assert_allclose(ab.magnitudes(TRAIN)[:, 1:12], 12**0.5 * np.linalg.norm(pairs, axis=2))
    np.testing.assert_allclose(ab.magnitudes(TRAIN)[:, 0], TRAIN.sum(axis=1))


def test_the_covariance_has_two_unrelated_blocks_with_negative_flanks():
    correlation = np.corrcoef(TRAIN.T)
    assert correlation[18, 19] > 0.8
    assert abs(correlation[8, 18]) < 0.05
    assert correlation[16, 20] < -0.1
    assert correlation[6, 10] < -0.1


def test_the_axes_mean_what_the_page_calls_them():
    evening, morning, evening_time, morning_time = LEARNED.axes[:4]
    assert largest(evening, 4) == [17, 18, 19, 20]
    assert largest(morning, 3) == [7, 8, 9]
    assert largest(evening_time, 2) == [16, 17]
    assert largest(-evening_time, 3) == [19, 20, 21]
    assert (morning_time.argmax(), morning_time.argmin()) == (7, 9)


def test_the_shares_drop_most_steeply_after_five_axes():
    assert (LEARNED.shares[:-1] / LEARNED.shares[1:]).argmax() + 1 == 5


def test_the_advantage_holds_on_unseen_days():
    assert (LEARNED.errors(TEST)[1:13] < FOURIER.errors(TEST)[1:13]).all()
    assert LEARNED.error(TEST, 3) == pytest.approx(LEARNED.error(TRAIN, 3), abs=0.01)


def test_learned_axes_misread_the_late_day():
    evening, morning, evening_time = LEARNED.encode(LATE, 3)
    assert morning < evening < 0
    assert evening_time < 0
    rebuilt = LEARNED.reconstruct(LATE, 3)
    assert max(rebuilt[8], rebuilt[11]) < LATE[11] / 4


def test_a_shift_costs_learned_axes_more_than_waves_but_three_waves_do_worse():
    assert LEARNED.needed(LATE) > 3 * LEARNED.needed(TEST)
    assert abs(FOURIER.needed(LATE) - FOURIER.needed(TEST)) <= 1
    assert FOURIER.error(LATE, 3) > LEARNED.error(LATE, 3) > 2 * LEARNED.error(TEST, 3)


def test_the_answers_about_the_shift_explorer():
    shifted = ab.all_shifts(LEARNED.mean)
    assert (18 + LEARNED.encode(shifted)[:, 1].argmax()) % 24 == 8
    best = min(range(1, 24), key=lambda hours: LEARNED.error(shifted[hours], 3))
    assert abs(8 + best - 18) <= 2
    assert abs((18 + best) % 24 - 8) <= 2


def test_what_five_axes_miss_marks_out_the_late_day():
    days = np.vstack([TEST, LATE])
    missed = np.linalg.norm(days - LEARNED.reconstruct(days, 5), axis=1)
    assert missed[-1] > 2 * missed[:-1].max()


def gap_from_circulant(days):
    covariance = ab.covariance(days)
    g = np.mean([ab.shift(row, -hour) for hour, row in enumerate(covariance)], axis=0)
    return np.linalg.norm(covariance - circulant(g)) / np.linalg.norm(covariance)


def test_only_the_rings_covariance_tends_to_a_circulant():
    assert gap_from_circulant(ring(days=48_000)) < gap_from_circulant(ring()) / 2 < 0.03
    assert gap_from_circulant(station(days=48_000)) > 0.5


def test_the_rings_axes_are_waves_two_to_a_frequency():
    energy = ab.magnitudes(ab.learn_axes(ring()).axes[:4]) ** 2
    assert energy.argmax(axis=1).tolist() == [1, 1, 2, 2]
    assert (energy.max(axis=1) / energy.sum(axis=1)).min() > 0.99


def test_learning_gains_nothing_on_the_ring():
    train, test = ring(), ring(seed=5)
    assert ab.learn_axes(train).error(test, 4) == pytest.approx(
        ab.fourier_axes(train).error(test, 4), abs=0.002
    )


def test_axes_learned_from_strips_of_photographs_are_the_dct():
    strips = np.vstack([photo[:, :448].reshape(-1, 8) for photo in photographs()])
    cosines = dct(np.eye(8), norm="ortho", axis=0)
    assert np.abs((ab.learn_axes(strips).axes * cosines).sum(axis=1)).min() > 0.99
