"""One cluster, kept as a few orthogonal rows that have the same scatter as its points."""

import math
from typing import Any, NamedTuple

import numpy as np

from axesbits._arrays import Floats

ROUNDING = 1e-14  # a direction with less than this share of the widest one's scatter is not there
MARGIN = 1e-3  # taken off a bound on log₂ det, to cover its rounding at the finest ε


class Cluster(NamedTuple):
    """There are never more rows than points or dimensions, so a small cluster is cheap in any space."""

    size: int
    mean: Floats | None  # only in the centred form, where the scatter is taken around it
    rows: Floats
    squares: Floats  # the rows' squared lengths, rising: the scatter's eigenvalues

    def log_det(self, m: int) -> float:
        """log₂ det(I + S/m)."""
        total = 0.0
        for square in self.squares.tolist():
            total += math.log2(1 + square / m)
        return total


def single(point: Floats, centred: bool) -> Cluster:
    if centred:
        return Cluster(1, point, 0 * point[None], np.zeros(1))
    return Cluster(1, None, point[None], point[None].dot(point))


def joined(one: Cluster, other: Cluster) -> Cluster:
    """Scatters add. In the centred form, so does that of the gap between the two means."""
    m, mean, stack = one.size + other.size, None, [one.rows, other.rows]
    if one.mean is not None and other.mean is not None:
        gap = other.mean - one.mean
        mean = one.mean + gap * (other.size / m)
        stack.append(gap[None] * math.sqrt(one.size * other.size / m))
    rows = np.concatenate(stack)
    if len(rows) <= rows.shape[1]:  # the Gram matrix has the scatter's eigenvalues, and is the smaller
        squares, turn = np.linalg.eigh(rows.dot(rows.T))
        rows = turn.T.dot(rows)
    else:
        squares, axes = np.linalg.eigh(rows.T.dot(rows))
        rows = (axes * np.sqrt(abs(squares))).T
    first = squares.searchsorted(ROUNDING * squares.item(-1))
    return Cluster(m, mean, rows[first:], squares[first:])


class Prices(NamedTuple):
    """What clusters cost among n points in d dimensions."""

    n: int
    d: int

    def of(self, cluster: Cluster) -> float:
        return float(self.bits(cluster.size, cluster.log_det(cluster.size), cluster.mean))

    def least_joined(self, one: Cluster, other: Cluster) -> float:
        """A lower bound on the two joined: of the other's scatter, only its longest row is counted."""
        m = one.size + other.size
        log_det, left = -MARGIN, other.squares.item(-1)
        for product, square in zip(one.rows.dot(other.rows[-1]).tolist(), one.squares.tolist(), strict=True):
            log_det += math.log2(1 + square / m)
            left -= product * product / (m + square)
        return self.bits(m, log_det + math.log2(1 + left / m), None)

    def bits(self, m: Any, log_det: Any, mean: Floats | None) -> Any:
        """The sum of `rate.cluster_bits`, for one cluster or for many with their means in columns."""
        log2 = math.log2 if isinstance(m, int) else np.log2  # NumPy is slow on one number
        bits = (m + self.d) / 2 * log_det + m * log2(self.n / m)
        return bits if mean is None else bits + self.d / 2 * np.log2(1 + squared(mean) / self.d)


def squared(columns: Floats) -> Floats:
    """Each column's squared length."""
    return np.einsum("i...,i...->...", columns, columns)
