"""What one cluster would cost once joined to each cluster of two or more points.

Take two clusters with m points in all, rows yⱼ and zₖ, and squared lengths λⱼ and μₖ. Then

    det(I + S/m) = Π (1 + λⱼ/m) · Π (1 + μₖ/m) · det(I − PPᵀ),   Pⱼₖ = yⱼ·zₖ / √((m + λⱼ)(m + μₖ)).

The last factor is their overlap. ΣP² bounds it, which rules out most partners with no determinant at all.
"""

import math

import numpy as np

from axesbits._arrays import Floats, Ints
from axesbits._merging.cluster import Cluster, Prices, squared

MARGIN = 1e-3  # taken off a bound on log₂ det, to cover its rounding at the finest ε


class Groups:
    """The clusters of two or more points by name, and a table with a column for each of their rows."""

    def __init__(self, dimensions: int, centred: bool) -> None:
        self.clusters: dict[int, Cluster] = {}
        self.dimensions, self.table = dimensions, np.empty((4 + dimensions * (1 + centred), 0))
        self.changed: set[int] = set()  # since the table was last brought up to date

    def add(self, name: int, cluster: Cluster) -> None:
        self.clusters[name] = cluster
        self.changed.add(name)

    def remove(self, name: int) -> None:
        del self.clusters[name]
        self.changed.add(name)

    def joined_bits(self, own: Cluster, names: list[int], prices: Prices) -> Floats:
        """What `own` costs once joined to each of these, from their Gram matrices, padded to one size."""
        others = [self.clusters[name] for name in names]
        sizes = np.array([other.size for other in others])
        m, means = sizes + own.size, None
        rows = np.zeros((len(others), max(len(other.rows) for other in others) + 1, self.dimensions))
        for block, other in zip(rows, others, strict=True):
            block[: len(other.rows)] = other.rows
        if own.mean is not None:
            gaps = np.array([other.mean for other in others]).T - own.mean[:, None]
            rows[:, -1] = (gaps * np.sqrt(own.size * sizes / m)).T
            means = own.mean[:, None] + gaps * (sizes / m)
        shared = rows @ own.rows.T / np.sqrt(m[:, None, None] + own.squares)
        grams = (rows @ rows.mT - shared @ shared.mT) / m[:, None, None]
        log_det = np.linalg.slogdet(np.eye(rows.shape[1]) + grams).logabsdet / math.log(2)
        return prices.bits(m, log_det + np.log2(1 + own.squares[:, None] / m).sum(axis=0), means)

    def least_joined_bits(self, own: Cluster, prices: Prices) -> tuple[Ints, Floats]:
        """The groups' names, and a lower bound on what `own` costs once joined to each."""
        table = self._refreshed()
        (heads,) = table[2].nonzero()
        names, sizes, _, widest = table[:4, heads]
        squares, each_m, m = table[3], table[1] + own.size, sizes + own.size
        ours = own.squares[:, None]
        products = own.rows @ table[4 : 4 + self.dimensions]
        overlaps = (products**2 / (each_m + ours)).sum(axis=0) / (each_m + squares)
        theirs = np.log2(1 + squares / each_m)

        # No eigenvalue of PPᵀ exceeds `most`, and det(I − PPᵀ) is least when as many as can be reach it.
        most = ours[-1] / (m + ours[-1]) * widest / (m + widest)
        full, rest = np.divmod(np.add.reduceat(overlaps, heads), most + 1e-300)
        by_all_rows = np.add.reduceat(theirs, heads) + full * np.log2(1 - most) + np.log2(1 - rest)
        by_longest_row = theirs[heads] + np.log2(1 - overlaps[heads])
        log_det = np.log2(1 + ours / m).sum(axis=0) + np.maximum(by_all_rows, by_longest_row)

        means = None
        if own.mean is not None:  # the gap adds least when it lies along both clusters' longest rows
            gaps = table[4 + self.dimensions :, heads] - own.mean[:, None]
            log_det += np.log2(1 + squared(gaps) * own.size * sizes / m / (m + ours[-1] + widest))
            means = own.mean[:, None] + gaps * (sizes / m)
        return names.astype(int), prices.bits(m, log_det - MARGIN, means)

    def _refreshed(self) -> Floats:
        """A column holds the group's name and size, whether it is its longest row, the row's squared
        length, the row, and the mean if there is one. A group's longest row comes first."""
        if self.changed:
            stale = (self.table[0] == np.array([*self.changed])[:, None]).any(axis=0)
            blocks = [self._columns(name) for name in self.changed if name in self.clusters]
            self.table, self.changed = np.hstack([self.table.compress(~stale, axis=1), *blocks]), set()
        return self.table

    def _columns(self, name: int) -> Floats:
        size, mean, rows, squares = self.clusters[name]
        block = np.zeros((len(self.table), len(rows)))
        block[0], block[1], block[2, 0], block[3] = name, size, True, squares[::-1]
        block[4 : 4 + self.dimensions] = rows[::-1].T
        if mean is not None:
            block[4 + self.dimensions :, 0] = mean
        return block
