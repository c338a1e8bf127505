"""The bits that merging two clusters would save, for one cluster against all others at once.

Points are scaled by √d/ε, so a cluster of m points with scatter S = XᵀX has 2R = log₂ det(I + S/m).
Scatters add when clusters merge. Most partners are single points, and those need no determinant each.
In the centred form S is taken around the cluster's mean, and merging also adds the gap between the means.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy

from axesbits.arrays import Floats, Ints

DECIMALS = 9  # savings that agree this far are tied

Numbers = Floats | float


class Clusters:
    """A partition under merging. A cluster is named by its lowest row number."""

    def __init__(self, points: Floats, eps: float, centred: bool) -> None:
        self.n, self.d = points.shape
        self.centred = centred
        points = points / eps * np.sqrt(self.d)
        if self.d > self.n:  # the same lengths and angles in n coordinates
            points = np.linalg.qr(points.T).R.T
        self.identity = np.eye(points.shape[1])
        self.size = [1] * self.n  # 0 once merged into another

        squares = (points**2).sum(axis=1)
        bits = self._cost(1, np.log2(1 + (0 if centred else squares)), squares)
        self.singles = _Stack(self.n, np.arange(self.n), bits, np.asfortranarray(points), squares)
        # Larger clusters: their names, bits, means, scatters and sizes. There are none yet.
        none = np.empty((0, *self.identity.shape))
        self.groups = _Stack(self.n, np.arange(0), bits[:0], points[:0], none, np.empty(0))

    def first_partners(self) -> Iterator[tuple[int, int, float]]:
        """Before any merge: each point, its best partner among later points, and the saving."""
        for own in range(self.n - 1):
            yield own, *_best(*self._with_singles(own, start=own + 1))

    def best_partner(self, own: int) -> tuple[int, float]:
        """The cluster to merge `own` with, and the saving, which is −∞ if there is no other."""
        singles, groups = self._with_singles(own), self._with_groups(own)
        names, saved = np.concatenate((singles[0], groups[0])), np.concatenate((singles[1], groups[1]))
        saved[names == own] = -np.inf
        return _best(names, saved)

    def merge(self, first: int, second: int) -> None:
        m = self.size[first] + self.size[second]
        _, mean, scatter = self._moments(second)
        mean, scatter = self._joined(first, mean, scatter, self.size[second])
        bits = self._cost(m, self._factor(scatter, m)[1], mean @ mean)
        for name in (first, second):
            (self.singles if self.size[name] == 1 else self.groups).remove(name)
        self.groups.add(first, bits, mean, scatter, m)
        self.size[first], self.size[second] = m, 0

    def _cost(self, m: Numbers, log_det: Numbers, mean_squared: Numbers) -> Floats:
        """One cluster's share of the code length."""
        bits = (m + self.d) / 2 * log_det + m * np.log2(self.n / m)
        return bits + self.d / 2 * np.log2(1 + mean_squared / self.d) if self.centred else bits

    def _factor(self, scatter: Floats, m: int) -> tuple[Floats, float]:
        """The Cholesky factor L of I + S/m = LLᵀ, and log₂ of that matrix's determinant."""
        factor = scipy.linalg.lapack.dpotrf(self.identity + scatter / m, lower=True)[0]
        return factor, 2 * sum(np.log2(factor.diagonal()).tolist())

    def _moments(self, name: int) -> tuple[float, Floats, Floats]:
        """A cluster's bits, mean and scatter."""
        if self.size[name] > 1:
            bits, mean, scatter, _ = self.groups.get(name)
            return bits, mean, scatter
        bits, point, _ = self.singles.get(name)
        return bits, point, 0 * self.identity if self.centred else point[:, None] * point

    def _with_singles(self, own: int, start: int = 0) -> tuple[Ints, Floats]:
        names, bits, points, squares = self.singles.view(start)
        own_bits, mean, scatter = self._moments(own)
        m, columns = self.size[own] + 1, points.T
        mean_squared: Numbers = 0.0
        if self.centred:
            mean_squared = _squares((columns + (m - 1) * mean[:, None]) / m)
            columns = (columns - mean[:, None]) * np.sqrt((m - 1) / m)

        if m > 2:  # the determinant lemma: det(LLᵀ + xxᵀ/m) = det(LLᵀ) · (1 + |L⁻¹x|²/m)
            factor, own_log_det = self._factor(scatter, m)
            inverse = scipy.linalg.lapack.dtrtri(factor, lower=True)[0]
            log_det = own_log_det + np.log2(1 + _squares(inverse / m**0.5 @ columns))
        elif self.centred:  # two points around their mean span one direction
            log_det = np.log2(1 + _squares(columns) / 2)
        else:  # two points: a 2 × 2 determinant of dot products
            log_det = np.log2((0.5 + mean @ mean / 4) * (2 + squares) - (mean / 2 @ columns) ** 2)
        return names, own_bits + bits - self._cost(m, log_det, mean_squared)

    def _with_groups(self, own: int) -> tuple[Ints, Floats]:
        names, bits, means, scatters, sizes = self.groups.view()
        m = self.size[own] + sizes
        means, scatters = self._joined(own, means, scatters, sizes)
        log_det = np.linalg.slogdet(self.identity + scatters / m[:, None, None])[1] / np.log(2)
        together = self._cost(m, log_det, _squares(means.T) if self.centred else 0.0)
        return names, self._moments(own)[0] + bits - together

    def _joined(self, own: int, mean: Floats, scatter: Floats, size: Numbers) -> tuple[Floats, Floats]:
        """The mean and scatter of `own` joined with another cluster, or with each of a stack of them."""
        _, own_mean, own_scatter = self._moments(own)
        if not self.centred:  # the mean is never used
            return mean.copy(), own_scatter + scatter
        gap = mean - own_mean
        step = gap * np.expand_dims(size / (self.size[own] + size), -1)
        return own_mean + step, own_scatter + scatter + self.size[own] * step[..., None] * gap[..., None, :]


class _Stack:
    """Clusters' names and other arrays with a row for each, kept gapless as clusters come and go."""

    def __init__(self, n: int, names: Ints, *arrays: Floats) -> None:
        self.arrays: list[np.ndarray] = [array.copy(order="K") for array in (names, *arrays)]
        self.place = list(range(n))  # each name's row
        self.count = len(names)

    def view(self, start: int = 0) -> list[np.ndarray]:
        return [array[start : self.count] for array in self.arrays]

    def get(self, name: int) -> list[Any]:
        return [array[self.place[name]] for array in self.arrays[1:]]

    def add(self, name: int, *values: Numbers) -> None:
        if self.count == len(self.arrays[0]):
            self.arrays = [np.resize(array, (2 * self.count + 1, *array.shape[1:])) for array in self.arrays]
        for array, value in zip(self.arrays, (name, *values), strict=True):
            array[self.count] = value
        self.place[name], self.count = self.count, self.count + 1

    def remove(self, name: int) -> None:
        gap, self.count = self.place[name], self.count - 1
        for array in self.arrays:
            array[gap] = array[self.count]
        self.place[self.arrays[0][gap]] = gap


def _best(names: Ints, saved: Floats) -> tuple[int, float]:
    """The lowest name among those that save most, and the saving, rounded."""
    most = float(saved[saved.argmax()])
    rounded = round(most, DECIMALS)
    return min(names[saved >= min(most, rounded - 0.5 * 10**-DECIMALS)].tolist()), rounded


def _squares(columns: Floats) -> Floats:
    return np.einsum("ij,ij->j", columns, columns)
