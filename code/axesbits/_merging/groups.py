"""What one cluster would cost once joined to each cluster of two or more points.

Take two clusters with m points in all, rows yⱼ and zₖ, and squared lengths λⱼ and μₖ. Then

    det(I + S/m) = Π (1 + λⱼ/m) · Π (1 + μₖ/m) · det(I − PPᵀ),   Pⱼₖ = yⱼ·zₖ / √((m + λⱼ)(m + μₖ)).

The last factor is their overlap. Two bounds rule out most partners with no determinant at all: one is tight
for clusters that hardly overlap, and the other for those with one long direction and some noise.
"""

import math

import numpy as np

from axesbits._arrays import Floats, Ints
from axesbits._merging.cluster import MARGIN, Cluster, Prices, squared

# A column of the table describes one row of a group. The longest has rank 0, and the mean below it, if any.
NAME, SIZE, RANK, SQUARE, NEXT_SQUARE, ROW = range(6)
GONE = -1  # in place of a name


class Groups:
    """The clusters of two or more points by name, and a table with a column for each of their rows."""

    def __init__(self, dimensions: int, centred: bool) -> None:
        self.clusters: dict[int, Cluster] = {}
        self.dimensions, self.table = dimensions, np.empty((ROW + dimensions * (1 + centred), 0))
        self.added: dict[int, Cluster] = {}  # in order, since the table was last brought up to date
        self.removed: set[int] = set()
        self.used = 0  # columns of the table

    def add(self, name: int, cluster: Cluster) -> None:
        self.clusters[name] = self.added[name] = cluster

    def remove(self, name: int) -> None:
        del self.clusters[name]
        self.added.pop(name, None)
        self.removed.add(name)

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

    def least_joined_bits(self, name: int, prices: Prices) -> tuple[Ints, Floats]:
        """The groups that were formed before this one, and a lower bound on its cost once joined to each."""
        own, table = self.clusters[name], self._refreshed()
        table = table[:, : (table[NAME] == name).argmax()]
        ranks, squares = table[RANK].astype(int), table[SQUARE]
        (heads,) = (ranks == 0).nonzero()
        names, sizes, _, widest, second = table[:ROW].take(heads, axis=1)
        each_m, m = table[SIZE] + own.size, sizes + own.size
        ours, longest = own.squares[:, None], own.squares.item(-1)
        products = (own.rows @ table[ROW : ROW + self.dimensions]) ** 2

        # Their shorter rows add least if they lie along ours, in order of length. Then their longest joins.
        partners = np.zeros(self.dimensions + 1)
        partners[1 : len(ours) + 1] = own.squares[::-1]
        growth = squares / (each_m + partners[ranks])
        floor = m + second
        growth[heads] = (widest - (products.take(heads, axis=1) / (floor + ours)).sum(axis=0)) / floor
        added = np.add.reduceat(np.log2(1 + growth), heads)

        if 2 * len(ours) <= self.dimensions:  # there is room for clusters that hardly overlap ours
            # No eigenvalue of PPᵀ exceeds `most`, and det(I − PPᵀ) is least when as many as can be reach it.
            overlaps = (products / (each_m + ours)).sum(axis=0) / (each_m + squares)
            most = longest / (m + longest) * widest / (m + widest)
            overlap = np.add.reduceat(overlaps, heads)
            full = np.floor(overlap / (most + 1e-300))
            theirs = np.add.reduceat(np.log2(1 + squares / each_m), heads)
            by_overlap = theirs + full * np.log2(1 - most) + np.log2(1 - overlap + full * most)
            added = np.maximum(added, by_overlap)
        log_det = np.log2(1 + ours / m).sum(axis=0) + added

        means = None
        if own.mean is not None:  # the gap adds least when it lies along both clusters' longest rows
            gaps = table[ROW + self.dimensions :, heads] - own.mean[:, None]
            log_det += np.log2(1 + squared(gaps) * own.size * sizes / m / (m + longest + widest))
            means = own.mean[:, None] + gaps * (sizes / m)
        there = names != GONE
        return names[there].astype(int), prices.bits(m, log_det - MARGIN, means)[there]

    def _refreshed(self) -> Floats:
        """New columns go at the end. Old ones are only marked, and swept out when the table is full."""
        for name in self.removed:
            self.table[NAME, self.table[NAME] == name] = GONE
        for block in map(self._columns, self.added):
            if self.used + block.shape[1] > self.table.shape[1]:
                kept = self.table[:, self.table[NAME] != GONE]
                self.used = kept.shape[1]
                room = np.full((len(kept), self.used // 10 + 2 * block.shape[1]), GONE)
                self.table = np.ascontiguousarray(np.hstack([kept, room]))
            self.table[:, self.used : self.used + block.shape[1]] = block
            self.used += block.shape[1]
        self.added, self.removed = {}, set()
        return self.table[:, : self.used]

    def _columns(self, name: int) -> Floats:
        size, mean, rows, squares = self.clusters[name]
        block = np.zeros((len(self.table), len(rows)))
        block[NAME], block[SIZE], block[RANK], block[SQUARE] = name, size, range(len(rows)), squares[::-1]
        block[NEXT_SQUARE, :-1] = block[SQUARE, 1:]
        block[ROW : ROW + self.dimensions] = rows[::-1].T
        if mean is not None:
            block[ROW + self.dimensions :, 0] = mean
        return block
