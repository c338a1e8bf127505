import numpy as np
import pytest
from numpy.testing import assert_allclose

from axesbits import learn_axes, principal_cosines, train_autoencoder
from axesbits.data import station


def test_a_step_follows_the_gradient_of_the_loss_over_the_days():
    days = station(days=20)
    run, centred = train_autoencoder(days, steps=1), days - days.mean(0)
    encoder, decoder = run.encoders[0], run.decoders[0]
    miss = centred @ encoder.T @ decoder.T - centred
    assert_allclose(run.decoder, decoder - 0.01 * miss.T @ centred @ encoder.T / 20)
    assert_allclose(run.encoder, encoder - 0.01 * decoder.T @ miss.T @ centred / 20)
    assert run.training_errors[-1] == pytest.approx(run.error(days))


def test_another_seed_finds_the_same_subspace_with_other_columns():
    first, second = (train_autoencoder(station(), seed=seed, steps=8000).decoder for seed in (0, 1))
    for decoder in (first, second):
        assert principal_cosines(decoder.T, learn_axes(station()).axes[:3]).min() > 0.9999
    assert np.abs(first - second).max() > 0.1


def test_principal_cosines_of_two_planes_that_share_a_line():
    tilted = [[1, 0, 0], [0, np.cos(1), np.sin(1)]]
    assert_allclose(principal_cosines(np.eye(3)[:2], tilted), [1, np.cos(1)])
