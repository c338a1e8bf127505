"""What points cost in bits when each may be off by a distance ε."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, label_codes, table, tolerance

FINEST = 1e-12  # the smallest ε, as a fraction of the largest coordinate


@dataclass(frozen=True)
class CodeLength:
    """The length of a code, in bits, and their sum as `total`.

    Attributes:
        points: for the points, once their cluster is known.
        axes: for the clusters' axes, and for their means if they are centred.
        labels: for saying which cluster each point is in.

    >>> CodeLength(points=10.0, axes=3.0, labels=2.0).total
    15.0
    """

    points: float
    axes: float
    labels: float

    @property
    def total(self) -> float:
        return self.points + self.axes + self.labels


def coding_rate(points: ArrayLike, eps: float) -> float:
    """R = ½ log₂ det(I + d/(m ε²) XᵀX): the bits that a point costs when it may be off by ε.

    The determinant is a product over the singular values of X. Forming XᵀX would lose half their digits.

    Args:
        points: X, (m, d), one point in each row. No mean is subtracted.
        eps: the tolerance ε, in the points' own unit.

    Returns:
        Bits per point.

    >>> round(coding_rate([[1, 0], [-1, 0]], eps=0.1), 3)  # ½ log₂(1 + 200)
    3.826
    """
    points = table(points, "points")
    m, d = points.shape
    widths = np.linalg.svd(points / tolerance(eps, points, FINEST), compute_uv=False)
    return float(np.log1p(d / m * widths**2).sum() / (2 * np.log(2)))


def rate_reduction(points: ArrayLike, labels: ArrayLike, eps: float) -> float:
    """ΔR = R(all) − Σ (m/n) R(cluster): what knowing the labels saves.

    Args:
        points: (n, d), one point in each row.
        labels: (n,), each point's cluster, as numbers or names.
        eps: the tolerance ε, in the points' own unit.

    Returns:
        Bits per point.

    >>> round(rate_reduction([[1, 0], [0, 1]], ["across", "up"], eps=0.1), 3)
    2.833
    """
    points = table(points, "points")
    return coding_rate(points, eps) - code_length(points, labels, eps).points / len(points)


def code_length(points: ArrayLike, labels: ArrayLike, eps: float, *, centred: bool = False) -> CodeLength:
    """The bits for all the points, when a cluster of m of the n points costs m·R + d·R − m log₂(m/n).

    Args:
        points: (n, d), one point in each row.
        labels: (n,), each point's cluster, as numbers or names.
        eps: the tolerance ε, in the points' own unit.
        centred: code each cluster around its own mean, and count that mean's
            (d/2) log₂(1 + |mean|²/ε²) bits with the axes.

    Returns:
        A `CodeLength`, with the three terms and their total.

    >>> bits = code_length([[1, 0], [0, 1]], [0, 1], eps=0.1)
    >>> round(bits.points, 1), round(bits.axes, 1), bits.labels
    (7.7, 15.3, 2.0)
    """
    points = table(points, "points")
    eps = tolerance(eps, points, FINEST)
    n, d = points.shape
    bits = np.zeros(3)
    for cluster in _clusters(points, labels):
        mean = cluster.mean(axis=0) if centred else np.zeros(d)
        bits += cluster_bits(coding_rate(cluster - mean, eps), len(cluster), n, mean / eps)
    return CodeLength(*bits.tolist())


def cluster_bits(rate: float, m: int, n: int, mean: Floats) -> tuple[float, float, float]:
    """The bits for the points, axes and labels of one cluster. Its mean, (d,), is measured in ε."""
    d = len(mean)
    return m * rate, d * rate + d / 2 * np.log2(1 + mean.dot(mean)), m * np.log2(n / m)


def separate_bits(variances: ArrayLike, d: int, eps: float) -> Floats:
    """½ log₂(1 + d·v/ε²) for each variance v: what one of d coordinates costs when it is coded alone."""
    return np.log2(1 + d / eps**2 * np.asarray(variances, dtype=float)) / 2


def _clusters(points: Floats, labels: ArrayLike) -> list[Floats]:
    codes = label_codes(labels, len(points))
    return np.split(points[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
