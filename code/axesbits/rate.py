"""What points cost in bits when each may be off by a distance ε."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, label_codes, table, tolerance

FINEST = 1e-12  # the smallest ε, as a fraction of the largest coordinate


@dataclass(frozen=True)
class CodeLength:
    """Bits for the points, for their clusters' axes, and for saying which cluster each point is in."""

    points: float
    axes: float
    labels: float

    @property
    def total(self) -> float:
        return self.points + self.axes + self.labels


def coding_rate(points: ArrayLike, eps: float) -> float:
    """R = ½ log₂ det(I + d/(m ε²) XᵀX), in bits per point, for m rows in d dimensions.

    The determinant is a product over the singular values of X. Forming XᵀX would lose half their digits.
    """
    points = table(points, "points")
    m, d = points.shape
    widths = np.linalg.svd(points / tolerance(eps, points, FINEST), compute_uv=False)
    return float(np.log1p(d / m * widths**2).sum() / (2 * np.log(2)))


def rate_reduction(points: ArrayLike, labels: ArrayLike, eps: float) -> float:
    """ΔR = R(all) − Σ (m/n) R(cluster): the bits per point saved by knowing the labels."""
    points = table(points, "points")
    return coding_rate(points, eps) - code_length(points, labels, eps).points / len(points)


def code_length(points: ArrayLike, labels: ArrayLike, eps: float, *, centred: bool = False) -> CodeLength:
    """A cluster of m of the n points costs m·R + d·R − m log₂(m/n).

    With `centred`, each cluster is coded around its own mean, and the mean's
    (d/2) log₂(1 + |mean|²/ε²) bits are counted with the axes.
    """
    points = table(points, "points")
    eps = tolerance(eps, points, FINEST)
    n, d = points.shape
    point_bits = axis_bits = label_bits = 0.0
    for cluster in _clusters(points, labels):
        m = len(cluster)
        mean = cluster.mean(axis=0) if centred else np.zeros(d)
        rate = coding_rate(cluster - mean, eps)
        point_bits += m * rate
        axis_bits += d * rate + d / 2 * np.log2(1 + ((mean / eps) ** 2).sum())
        label_bits += m * np.log2(n / m)
    return CodeLength(float(point_bits), float(axis_bits), float(label_bits))


def _clusters(points: Floats, labels: ArrayLike) -> list[Floats]:
    codes = label_codes(labels, len(points))
    return np.split(points[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
