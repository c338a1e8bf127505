"""The bits that merging two clusters would save, for one cluster against all others at once.

Points are scaled by √d/ε, so a cluster of m points with scatter S = XᵀX has 2R = log₂ det(I + S/m).
Scatters add when clusters merge. Most partners are single points, and those need no determinant each.
In the centred form S is taken around the cluster's mean, and merging also adds the gap between the means.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from axesbits.arrays import Floats

DECIMALS = 9  # savings that agree this far are tied

Numbers = Floats | float


class Clusters:
    """A partition under merging. A cluster is named by its lowest row number."""

    def __init__(self, points: Floats, eps: float, centred: bool) -> None:
        self.n, self.d = points.shape
        self.centred = centred
        self.points = points / eps * np.sqrt(self.d)
        if self.d > self.n:  # the same lengths and angles in n coordinates
            self.points = np.linalg.qr(self.points.T).R.T
        self.identity = np.eye(self.points.shape[1])
        self.size = [1] * self.n  # 0 once merged into another

        squares = (self.points**2).sum(axis=1)
        self.bits = self._cost(1, 0.0 if centred else np.log2(1 + squares), squares)
        self.singles = _Stack(np.arange(self.n), self.points.T, squares, self.bits)
        self.groups: dict[int, tuple[Floats, Floats]] = {}  # mean and scatter of each larger cluster

    def first_partners(self) -> Iterator[tuple[int, int, float]]:
        """Before any merge: each point, its best partner among later points, and the saving."""
        for own in range(self.n - 1):
            names, saved = self._with_singles(own, start=own + 1)
            best = saved.argmax()  # still in row order, so the first of any tie
            yield own, int(names[best]), float(saved[best])

    def best_partner(self, own: int) -> tuple[int, float]:
        """The cluster to merge `own` with, and the saving, which is −∞ if there is no other."""
        scored = self._with_singles(own), self._with_groups(own)
        names, saved = (np.concatenate(both) for both in zip(*scored, strict=True))
        saved[names == own] = -np.inf
        most = saved.max(initial=-np.inf)
        return int(names[saved == most].min(initial=self.n)), float(most)

    def merge(self, first: int, second: int) -> None:
        mean, scatter, bits = self._joined(first, self.size[second], *self._moments(second))
        for name in (first, second):
            if self.groups.pop(name, None) is None:
                self.singles.remove(name)
        self.groups[first], self.bits[first] = (mean, scatter), bits
        self.size[first], self.size[second] = self.size[first] + self.size[second], 0

    def _cost(self, m: Numbers, log_det: Numbers, mean_squared: Numbers) -> Floats:
        """One cluster's share of the code length."""
        bits = (m + self.d) / 2 * log_det + m * np.log2(self.n / m)
        return bits + self.d / 2 * np.log2(1 + mean_squared / self.d) if self.centred else bits

    def _moments(self, name: int) -> tuple[Floats, Floats]:
        if name in self.groups:
            return self.groups[name]
        point = self.points[name]
        return point, 0 * self.identity if self.centred else np.outer(point, point)

    def _with_singles(self, own: int, start: int = 0) -> tuple[np.ndarray, Floats]:
        names, columns, squares, bits = self.singles.view(start)
        m = self.size[own] + 1
        mean = self.points[own] if m == 2 else self.groups[own][0]
        mean_squared: Numbers = 0.0
        if self.centred:
            mean_squared = _squares((columns + (m - 1) * mean[:, None]) / m)
            columns = (columns - mean[:, None]) * np.sqrt((m - 1) / m)

        if m > 2:  # the determinant lemma: det(A + xxᵀ/m) = det A · (1 + |L⁻¹x|²/m), where A = LLᵀ
            factor = dpotrf(self.identity + self.groups[own][1] / m, lower=True)[0]
            lengths = _squares(dtrtri(factor, lower=True)[0] @ columns)
            log_det = 2 * np.log2(factor.diagonal()).sum() + np.log2(1 + lengths / m)
        elif self.centred:  # two points around their mean span one direction
            log_det = np.log2(1 + _squares(columns) / 2)
        else:  # two points: a 2 × 2 determinant of dot products
            log_det = np.log2((1 + mean @ mean / 2) * (1 + squares / 2) - (mean / 2 @ columns) ** 2)
        return names, (self.bits[own] + bits - self._cost(m, log_det, mean_squared)).round(DECIMALS)

    def _with_groups(self, own: int) -> tuple[np.ndarray, Floats]:
        names = np.array([name for name in self.groups if name != own], dtype=np.intp)
        if not len(names):
            return names, np.empty(0)
        sizes = np.array([self.size[name] for name in names], dtype=float)
        means, scatters = (np.array(part) for part in zip(*(self.groups[i] for i in names), strict=True))
        together = self._joined(own, sizes, means, scatters)[2]
        return names, (self.bits[own] + self.bits[names] - together).round(DECIMALS)

    def _joined(
        self, own: int, size: Numbers, mean: Floats, scatter: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Mean, scatter and bits of `own` joined with another cluster, or with each of a stack of them."""
        own_mean, own_scatter = self._moments(own)
        m = np.asarray(self.size[own] + size)
        step = (mean - own_mean) * (size / m)[..., None]
        scatter = scatter + own_scatter
        if self.centred:
            scatter += self.size[own] * step[..., :, None] * (mean - own_mean)[..., None, :]
        log_det = np.linalg.slogdet(self.identity + scatter / m[..., None, None])[1] / np.log(2)
        mean = own_mean + step
        return mean, scatter, self._cost(m, log_det, (mean**2).sum(axis=-1))


class _Stack:
    """Arrays with one entry per single point along their last axis, kept gapless as points leave."""

    def __init__(self, names: np.ndarray, *arrays: Floats) -> None:
        self.arrays = [array.copy() for array in (names, *arrays)]
        self.place = names.copy()
        self.count = len(names)

    def view(self, start: int) -> list[np.ndarray]:
        return [array[..., start : self.count] for array in self.arrays]

    def remove(self, name: int) -> None:
        self.count -= 1
        gap = self.place[name]
        for array in self.arrays:
            array[..., gap] = array[..., self.count]
        self.place[self.arrays[0][gap]] = gap


def _squares(columns: Floats) -> Floats:
    return np.einsum("ij,ij->j", columns, columns)
