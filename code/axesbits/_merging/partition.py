"""A partition under merging, which finds each cluster's best partner."""

import math
from collections.abc import Iterator

import numpy as np

from axesbits._arrays import Floats
from axesbits._merging.cluster import Cluster, Prices, joined, single
from axesbits._merging.partners import Groups, Singles

DECIMALS = 9  # savings that agree this far are tied
HALF_STEP = 0.5 * 10**-DECIMALS
FEW = 2  # so few other groups are priced outright: bounding them first would take longer

Offer = tuple[float, int]  # minus the saving, and the partner's name: the least offer is the best


class Clusters:
    """Every cluster is named by its lowest row number."""

    def __init__(self, points: Floats, eps: float, centred: bool) -> None:
        self.n, self.d = points.shape
        self.centred, self.prices = centred, Prices(*points.shape)
        self.points = points / eps * np.sqrt(self.d)
        if self.d > self.n:  # the same lengths and angles in n coordinates
            self.points = np.linalg.qr(self.points.T).R.T
        self.size = [1] * self.n  # by name; 0 once merged into another
        self.bits = [self.prices.of(single(point, centred)) for point in self.points]
        self.singles = Singles(self.points, np.array(self.bits))
        self.groups = Groups(self.points.shape[1], centred)

    def cluster(self, name: int) -> Cluster:
        return self.groups.clusters.get(name) or single(self.points[name], self.centred)

    def first_partners(self) -> Iterator[tuple[int, int, float]]:
        """Before any merge: each point, its best partner among later points, and the saving."""
        for own in range(self.n - 1):
            loss, partner = self._best_single(own, start=own + 1)
            yield own, partner, -loss

    def offer(self, own: int) -> tuple[int, float]:
        """The best partner and the saving, if any saves. A point leaves it to the groups to offer for it."""
        best = self._best_single(own)
        loss, partner = self._best_group(own, min(best, (0.0, own))) if self.size[own] > 1 else best
        return partner, -loss

    def best_partner(self, own: int) -> tuple[int, float]:
        """The best of all partners, even at a loss, and the saving, which is −∞ if there is no other."""
        loss, partner = self._best_group(own, self._best_single(own))
        return partner, -loss

    def merge(self, first: int, second: int) -> None:
        both = joined(self.cluster(first), self.cluster(second))
        for name in (first, second):
            (self.groups if self.size[name] > 1 else self.singles).remove(name)
        self.size[first], self.size[second], self.bits[first] = both.size, 0, self.prices.of(both)
        self.groups.add(first, both, self.bits[first])

    def _best_single(self, own: int, start: int = 0) -> Offer:
        if start == self.singles.count:
            return math.inf, own
        names, added = self.singles.added_bits(self.cluster(own), self.prices, start)
        if self.size[own] == 1 and start == 0:
            added[self.singles.column[own]] = math.inf
        least = float(added[added.argmin()])
        loss = round(least - self.bits[own], DECIMALS)
        (tied,) = (added <= max(least, loss + self.bits[own] + HALF_STEP)).nonzero()
        return loss, int(names[tied[0]] if len(tied) == 1 else names[tied].min())

    def _best_group(self, own: int, best: Offer) -> Offer:
        """Price the groups, likeliest first, until no other can beat the best offer so far."""
        ours = self.cluster(own)
        for bound, name in self._candidates(own, best[0]):
            if bound > best[0]:
                break
            if name != own:
                loss = self.prices.of(joined(ours, self.cluster(name))) - self.bits[name] - self.bits[own]
                best = min(best, (round(loss, DECIMALS), name))
        return best

    def _candidates(self, own: int, most: float) -> list[Offer]:
        """The groups whose offer may be under `most`, each with the least that it can be."""
        if len(self.groups.clusters) <= 1 + FEW:
            return [(-math.inf, name) for name in self.groups.clusters]
        names, added = self.groups.least_added_bits(self.cluster(own), self.prices)
        bounds = added - self.bits[own]
        (near,) = (bounds <= most).nonzero()
        return sorted(zip(bounds[near].tolist(), names[near].astype(int).tolist(), strict=True))
