"""The bits that merging two clusters would save, for one cluster against all others at once.

Points are scaled by √d/ε, so a cluster of m points with scatter S = XᵀX has 2R = log₂ det(I + S/m).
Scatters add when clusters merge. Most partners are single points, and those need no determinant each.
In the centred form S is taken around the cluster's mean, and merging also adds the gap between the means.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy

from axesbits._arrays import Floats

DECIMALS = 9  # savings that agree this far are tied
HALF_STEP = 0.5 * 10**-DECIMALS
FEW = 4  # up to this many larger clusters, a loop beats gathering them for one batched determinant

Offer = tuple[float, int]  # minus the saving, and the partner's name: the least offer is the best


class Moments(NamedTuple):
    """A cluster's size, mean and scatter, or those of a stack of clusters."""

    m: Any
    mean: Floats
    scatter: Floats


class Clusters:
    """A partition under merging. A cluster is named by its lowest row number."""

    def __init__(self, points: Floats, eps: float, centred: bool) -> None:
        self.n, self.d = points.shape
        self.centred = centred
        self.points = points / eps * np.sqrt(self.d)
        if self.d > self.n:  # the same lengths and angles in n coordinates
            self.points = np.linalg.qr(self.points.T).R.T
        self.identity = np.eye(self.points.shape[1])

        squares = (self.points**2).sum(axis=1)
        bits = self._cost(1, np.log2(1 + (0 * squares if centred else squares)), self.points)
        self.size, self.bits = [1] * self.n, bits.tolist()  # by name; size 0 once merged into another
        self.groups: dict[int, Moments] = {}  # the clusters of two or more points
        # A column for each point that is still single, kept gapless as points leave.
        self.singles = np.vstack([np.arange(self.n), bits, 1 + squares / 2, self.points.T])
        self.column, self.single_count = list(range(self.n)), self.n

    def first_partners(self) -> Iterator[tuple[int, int, float]]:
        """Before any merge: each point, its best partner among later points, and the saving."""
        for own in range(self.n - 1):
            loss, partner = self._best_single(own, start=own + 1)
            yield own, partner, -loss

    def best_partner(self, own: int) -> tuple[int, float]:
        """The cluster to merge `own` with, and the saving, which is −∞ if there is no other."""
        loss, partner = min((self._best_single(own), *self._group_offers(own)))
        return partner, -loss

    def merge(self, first: int, second: int) -> None:
        joined = self._join(self._moments(first), self._moments(second))
        for name in (first, second):
            if self.groups.pop(name, None) is None:
                gap, self.single_count = self.column[name], self.single_count - 1
                self.singles[:, gap] = self.singles[:, self.single_count]
                self.column[int(self.singles[0, gap])] = gap
        self.groups[first], self.bits[first] = joined, self._price(joined)
        self.size[first], self.size[second] = joined.m, 0

    def _best_single(self, own: int, start: int = 0) -> Offer:
        if start == self.single_count:
            return math.inf, own
        singles = self.singles[:, start : self.single_count]
        names, bits, diagonals, columns = singles[0], singles[1], singles[2], singles[3:]
        m = self.size[own] + 1
        mean = means = self.groups[own].mean if m > 2 else self.points[own]
        if self.centred:
            means = (columns.T + (m - 1) * mean) / m
            columns = (columns - mean[:, None]) * math.sqrt((m - 1) / m)

        if m > 2:  # the determinant lemma: det(LLᵀ + xxᵀ/m) = det(LLᵀ) · (m + |L⁻¹x|²) / m
            factor, own_log_det = self._factor(self.groups[own].scatter, m)
            lengths = _squares(scipy.linalg.lapack.dtrtri(factor, lower=True)[0] @ columns)
            log_det = np.log2(m + lengths) + (own_log_det - math.log2(m))
        elif self.centred:  # two points around their mean span one direction
            log_det = np.log2(1 + _squares(columns) / 2)
        else:  # two points: a 2 × 2 determinant of dot products
            log_det = np.log2((1 + mean.dot(mean) / 2) * diagonals - (mean / 2).dot(columns) ** 2)

        added = self._cost(m, log_det, means) - bits
        if m == 2 and start == 0:
            added[self.column[own]] = math.inf
        return _least(names, added, self.bits[own])

    def _group_offers(self, own: int) -> list[Offer]:
        names = [name for name in self.groups if name != own]
        ours, bits = self._moments(own), self.bits
        if len(names) <= FEW:
            added = [self._price(self._join(ours, self.groups[name])) - bits[name] for name in names]
            return [
                (round(more - bits[own], DECIMALS), name) for more, name in zip(added, names, strict=True)
            ]
        others = Moments(*map(np.array, zip(*(self.groups[name] for name in names), strict=True)))
        m, means, scatters = self._join(ours, others)
        log_det = np.linalg.slogdet(self.identity + scatters / m[:, None, None])[1] / math.log(2)
        together = self._cost(m, log_det, means)
        return [_least(np.array(names), together - [bits[name] for name in names], bits[own])]

    def _moments(self, name: int) -> Moments:
        if name in self.groups:
            return self.groups[name]
        point = self.points[name]
        return Moments(1, point, 0 * self.identity if self.centred else point[:, None] * point)

    def _join(self, one: Moments, other: Moments) -> Moments:
        m, scatter = one.m + other.m, one.scatter + other.scatter
        if not self.centred:  # the mean is never used
            return Moments(m, one.mean, scatter)
        gap = other.mean - one.mean
        step = gap * np.asarray(other.m / m)[..., None]
        return Moments(m, one.mean + step, scatter + one.m * step[..., None] * gap[..., None, :])

    def _factor(self, scatter: Floats, m: int) -> tuple[Floats, float]:
        """The Cholesky factor L of I + S/m = LLᵀ, and log₂ of that matrix's determinant."""
        factor = scipy.linalg.lapack.dpotrf(self.identity + scatter / m, lower=True)[0]
        return factor, 2 * sum(map(math.log2, factor.diagonal().tolist()))

    def _price(self, cluster: Moments) -> float:
        return float(self._cost(cluster.m, self._factor(cluster.scatter, cluster.m)[1], cluster.mean))

    def _cost(self, m: Any, log_det: Any, mean: Floats) -> Any:
        """A cluster's share of the code length, or each of many clusters' shares."""
        log2 = math.log2 if isinstance(m, int) else np.log2  # NumPy is slow on one number
        bits = (m + self.d) / 2 * log_det + m * log2(self.n / m)
        return bits + self.d / 2 * np.log2(1 + _squares(mean.T) / self.d) if self.centred else bits


def _least(names: np.ndarray, added: Floats, own_bits: float) -> Offer:
    """The best offer, given the bits that joining each partner would add to that partner's own."""
    least = float(added[added.argmin()])
    loss = round(least - own_bits, DECIMALS)
    (tied,) = (added <= max(least, loss + own_bits + HALF_STEP)).nonzero()
    return loss, int(names[tied[0]] if len(tied) == 1 else names[tied].min())


def _squares(columns: Floats) -> Floats:
    return np.einsum("i...,i...->...", columns, columns)
