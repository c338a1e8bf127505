"""What one cluster would cost once joined to each of many others, with no determinant for each.

Take two clusters with m points in all, rows yⱼ and zₖ, and squared lengths λⱼ and μₖ. Then

    det(I + S/m) = Π (1 + λⱼ/m) · Π (1 + μₖ/m) · det(I − PPᵀ),   Pⱼₖ = yⱼ·zₖ / √((m + λⱼ)(m + μₖ)).

The last factor is their overlap. For a single point it is 1 − ΣP², and for any other partner ΣP² bounds it.
"""

import math

import numpy as np

from axesbits._arrays import Floats
from axesbits._merging.cluster import Cluster, Prices, squared

MARGIN = 1e-3  # taken off a bound on log₂ det, to cover its rounding at the finest ε


class Singles:
    """The points that are still alone, a column each, kept gapless as points leave."""

    def __init__(self, points: Floats, bits: Floats) -> None:
        self.count, self.column = len(points), list(range(len(points)))
        self.table = np.vstack([np.arange(len(points)), bits, squared(points.T), points.T])

    def remove(self, name: int) -> None:
        gap, self.count = self.column[name], self.count - 1
        self.table[:, gap] = self.table[:, self.count]
        self.column[int(self.table[0, gap])] = gap

    def added_bits(self, own: Cluster, prices: Prices, start: int = 0) -> tuple[Floats, Floats]:
        """The points' names from column `start` on, and what joining `own` adds to each one's bits."""
        table = self.table[:, start : self.count]
        names, bits, squares, columns = table[0], table[1], table[2], table[3:]
        m, means = own.size + 1, None
        if own.mean is not None:  # the new row is the gap from the mean, and not the point
            means = (columns + own.size * own.mean[:, None]) / m
            columns = (columns - own.mean[:, None]) * math.sqrt(own.size / m)
            squares = squared(columns)
        shared = (1 / (m + own.squares)).dot((own.rows @ columns) ** 2)
        log_det = np.log2(squares - shared + m) + (own.log_det(m) - math.log2(m))
        return names, prices.bits(m, log_det, means) - bits


class Groups:
    """The clusters of two or more points, with a column for each of their rows, the longest first."""

    def __init__(self, dimensions: int, centred: bool) -> None:
        self.clusters: dict[int, Cluster] = {}
        self.dimensions, self.centred = dimensions, centred
        self.table = np.empty((5 + dimensions * (1 + centred), 0))

    def remove(self, name: int) -> None:
        del self.clusters[name]
        self.table = self.table.compress(self.table[0] != name, axis=1)

    def add(self, name: int, cluster: Cluster, bits: float) -> None:
        self.clusters[name] = cluster
        block = np.zeros((len(self.table), len(cluster.rows)))
        block[0], block[1], block[2], block[3, 0] = name, cluster.size, bits, True
        block[4], block[5 : 5 + self.dimensions] = cluster.squares[::-1], cluster.rows[::-1].T
        if cluster.mean is not None:
            block[5 + self.dimensions :, 0] = cluster.mean
        self.table = np.concatenate([self.table, block], axis=1)

    def least_added_bits(self, own: Cluster, prices: Prices) -> tuple[Floats, Floats]:
        """The groups' names, and a lower bound on what joining `own` adds to each one's bits."""
        table = self.table
        (heads,) = table[3].nonzero()
        names, sizes, bits, _, widest = table[:5, heads]
        squares, each_m, m = table[4], table[1] + own.size, sizes + own.size
        ours = own.squares[:, None]
        products = own.rows @ table[5 : 5 + self.dimensions]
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
            gaps = table[5 + self.dimensions :, heads] - own.mean[:, None]
            log_det += np.log2(1 + squared(gaps) * own.size * sizes / m / (m + ours[-1] + widest))
            means = own.mean[:, None] + gaps * (sizes / m)
        return names, prices.bits(m, log_det - MARGIN, means) - bits
