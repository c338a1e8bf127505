"""A linear autoencoder trained by gradient descent, and a way to compare subspaces."""

from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, positive, rows, table, whole
from axesbits.axes import covariance, mean_day


@dataclass(frozen=True, eq=False)
class Autoencoder:
    """A training run. Item t of each array is the state after t steps."""

    mean: Floats
    encoders: Floats  # steps + 1, hidden, cells
    decoders: Floats  # steps + 1, cells, hidden
    training_errors: Floats

    @property
    def encoder(self) -> Floats:
        return self.encoders[-1]

    @property
    def decoder(self) -> Floats:
        return self.decoders[-1]

    def error(self, days: ArrayLike) -> float:
        """The trained network's relative error, defined as for `Axes.error`."""
        centred = rows(days, "days", len(self.mean)) - self.mean
        residual = centred @ self.encoder.T @ self.decoder.T - centred
        return float((residual**2).sum() / ((centred**2).sum() or 1.0))


def train_autoencoder(
    days: ArrayLike, hidden: int = 3, *, seed: int = 3, steps: int = 20_000, rate: float = 0.01
) -> Autoencoder:
    """Full-batch gradient descent on half the mean squared distance per day.

    That loss is ½ tr(M C Mᵀ) with M = decoder · encoder − I, so only the covariance C matters.
    """
    days = table(days, "days")
    cells, cov = days.shape[1], covariance(days)
    hidden, steps = whole(hidden, "hidden", 1, cells), whole(steps, "steps", 0, 1_000_000)
    rate = positive(rate, "rate")
    rng = np.random.default_rng(whole(seed, "seed", 0))
    encoder = rng.normal(0, 0.1, (hidden, cells))
    decoder = rng.normal(0, 0.1, (cells, hidden))

    identity, history = np.eye(cells), []
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps + 1):
            miss = decoder @ encoder - identity
            slope = miss @ cov
            history.append((encoder, decoder, np.vdot(slope, miss)))
            encoder, decoder = encoder - rate * decoder.T @ slope, decoder - rate * slope @ encoder.T

    encoders, decoders, losses = map(np.array, zip(*history, strict=True))
    if not np.isfinite(losses).all():
        raise ValueError(f"training diverged: rate = {rate:g} is too large for days of this size")
    return Autoencoder(mean_day(days), encoders, decoders, losses / (np.trace(cov) or 1.0))


def principal_cosines(first: ArrayLike, second: ArrayLike) -> Floats:
    """Cosines of the principal angles between the spans of two sets of rows, largest first."""
    first = table(first, "first")
    second = rows(table(second, "second"), "second", first.shape[1])
    return np.cos(scipy.linalg.subspace_angles(first.T, second.T))[::-1]
