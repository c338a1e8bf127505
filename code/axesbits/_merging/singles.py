"""What one cluster would cost once joined to each single point, with no determinant for each.

For a cluster of rows yⱼ with squared lengths λⱼ, and m points in all once x has joined, the determinant lemma
multiplies det(I + S/m) by (m + |x|² − Σ (yⱼ·x)² / (m + λⱼ)) / m.
"""

import math

import numpy as np

from axesbits._arrays import Floats
from axesbits._merging.cluster import Cluster, Prices, squared


class Singles:
    """The points that are still alone, a column each, kept gapless as points leave."""

    def __init__(self, points: Floats, bits: Floats) -> None:
        self.count, self.column = len(points), list(range(len(points)))
        self.table = np.vstack([np.arange(len(points)), bits, squared(points.T), points.T])

    def remove(self, name: int) -> None:
        gap, self.count = self.column[name], self.count - 1
        self.table[:, gap] = self.table[:, self.count]
        self.column[int(self.table[0, gap])] = gap

    def added_bits(self, own: Cluster, prices: Prices) -> tuple[Floats, Floats]:
        """The points' names, and what joining `own` adds to each one's bits."""
        table = self.table[:, : self.count]
        names, bits, squares, columns = table[0], table[1], table[2], table[3:]
        m, means = own.size + 1, None
        if own.mean is not None:  # the new row is the gap from the mean, and not the point
            means = (columns + own.size * own.mean[:, None]) / m
            columns = (columns - own.mean[:, None]) * math.sqrt(own.size / m)
            squares = squared(columns)
        shared = (1 / (m + own.squares)).dot((own.rows @ columns) ** 2)
        log_det = np.log2(squares - shared + m) + (own.log_det(m) - math.log2(m))
        return names, prices.bits(m, log_det, means) - bits

    def pair_savings(self, start: int, count: int, centred: bool, prices: Prices) -> Floats:
        """Of the points from column `start` on, what each of the first `count` saves by joining each."""
        table = self.table[:, start : self.count]
        bits, squares, columns = table[1], table[2], table[3:]
        if centred:
            ours, theirs = columns[:, :count, None], columns[:, None]
            det, means = 1 + squared(theirs - ours) / 4, (theirs + ours) / 2
        else:
            alone, shared = 1 + squares / 2, columns[:, :count].T / 2 @ columns
            det, means = alone[:count, None] * alone - shared**2, None
        return bits - prices.bits(2, np.log2(det, out=det), means) + bits[:count, None]
