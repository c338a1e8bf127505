"""Orthonormal axes for a table of days: fixed waves, or axes learned from the days themselves."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, Ints, numbers, positive, rows, table, whole


@dataclass(frozen=True, eq=False)
class Axes:
    """A mean day and unit axes (the rows of `axes`), in falling order of training variance."""

    mean: Floats
    axes: Floats
    variances: Floats

    @property
    def shares(self) -> Floats:
        """Each axis's share of the training variance; zeros if the days never varied."""
        return self.variances / (self.variances.sum() or 1.0)

    def encode(self, days: ArrayLike, k: int | None = None) -> Floats:
        """How much of each of the first k axes (all, by default) a day holds."""
        k = len(self.axes) if k is None else whole(k, "K", 0, len(self.axes))
        return (rows(days, "days", len(self.mean)) - self.mean) @ self.axes[:k].T

    def decode(self, coefficients: ArrayLike) -> Floats:
        """The mean day plus that much of each of the first axes."""
        amounts = numbers(coefficients, "coefficients")
        if amounts.ndim not in (1, 2) or amounts.shape[-1] > len(self.axes):
            raise ValueError(
                f"coefficients must be rows of at most {len(self.axes)} numbers, not of shape {amounts.shape}"
            )
        return self.mean + amounts @ self.axes[: amounts.shape[-1]]

    def reconstruct(self, days: ArrayLike, k: int) -> Floats:
        """The days as k coefficients remember them."""
        return self.decode(self.encode(days, k))

    def errors(self, days: ArrayLike) -> Floats:
        """The relative error for K = 0, 1, …, all axes.

        By Parseval, the squared residual is the sum of the squared coefficients left out.
        Days equal to the mean lose nothing, so their 0/0 counts as 0.
        """
        energy = (np.atleast_2d(self.encode(days)) ** 2).sum(axis=0)
        left_out = np.append(np.cumsum(energy[::-1])[::-1], 0.0)
        return left_out / (left_out[0] or 1.0)

    def error(self, days: ArrayLike, k: int) -> float:
        """Squared residual ÷ squared deviation from the mean, each summed over the days."""
        return float(self.errors(days)[whole(k, "K", 0, len(self.axes))])

    def needed(self, days: ArrayLike, error: float = 0.1) -> int:
        """The fewest axes that bring the error under the one given."""
        return int(np.argmax(self.errors(days) < positive(error, "error")))

    def centred_on(self, mean: ArrayLike) -> Self:
        """The same axes around another mean day, to carry them to another place."""
        day = rows(mean, "mean", len(self.mean))
        if day.ndim != 1:
            raise ValueError(f"mean must be one day, but its shape is {day.shape}")
        return replace(self, mean=day)


@dataclass(frozen=True, eq=False)
class FourierAxes(Axes):
    """Axes that are waves: axis i is a `kinds[i]` ("cos" or "sin") of `frequencies[i]` cycles a day."""

    frequencies: Ints
    kinds: tuple[str, ...]


def mean_day(days: Floats) -> Floats:
    """The mean, clipped so that rounding cannot make a constant cell seem to vary."""
    return days.mean(axis=0).clip(days.min(axis=0), days.max(axis=0))


def covariance(days: ArrayLike) -> Floats:
    """How each pair of cells varies together. Divides by n."""
    days = table(days, "days")
    centred = days - mean_day(days)
    return centred.T @ centred / len(days)


def learn_axes(days: ArrayLike) -> Axes:
    """The eigenvectors of the covariance, each signed so that its largest entry is positive."""
    days = table(days, "days")
    variances, columns = np.linalg.eigh(covariance(days))
    axes = columns.T[::-1]
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return Axes(mean_day(days), axes * np.sign(largest)[:, None], variances[::-1].clip(min=0))


def waves(cells: int) -> Floats:
    """The real Fourier basis as unit rows: constant, cos 1, sin 1, cos 2, sin 2, …"""
    row = np.arange(whole(cells, "cells", 1))[:, None]
    angle = 2 * np.pi * ((row + 1) // 2) * np.arange(cells) / cells
    basis = np.where(_is_sine(row), np.sin(angle), np.cos(angle))
    return basis / np.linalg.norm(basis, axis=1, keepdims=True)


def fourier_axes(days: ArrayLike) -> FourierAxes:
    """The waves, ranked by their mean energy on these days."""
    days = table(days, "days")
    mean, basis = mean_day(days), waves(days.shape[1])
    energy = (((days - mean) @ basis.T) ** 2).mean(axis=0)
    order = np.argsort(-energy, kind="stable")
    kinds = tuple("sin" if sine else "cos" for sine in _is_sine(order))
    return FourierAxes(mean, basis[order], energy[order], (order + 1) // 2, kinds)


def _is_sine(row: Ints) -> np.ndarray:
    return (row > 0) & (row % 2 == 0)
