"""How the number of clusters falls as the tolerance grows."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import numbers, table, tolerance
from axesbits.segmentation import FINEST, Progress, Segmentation, refuse_oversized, segment

BOOK_TOLERANCES = (
    0.005,
    0.007,
    0.01,
    0.015,
    0.02,
    0.03,
    0.05,
    0.07,
    0.1,
    0.15,
    0.2,
    0.25,
    0.3,
    0.4,
    0.5,
    0.7,
    1.0,
)


class Step(NamedTuple):
    """A run of tolerances, `low` to `high`, that all give `count` clusters; `eps` is the middle one."""

    count: int  # type: ignore[assignment]
    low: float
    high: float
    eps: float


@dataclass(frozen=True, eq=False)
class Staircase:
    """One segmentation for each of a rising list of tolerances."""

    tolerances: tuple[float, ...]
    segmentations: tuple[Segmentation, ...]

    @property
    def counts(self) -> list[int]:
        return [segmentation.count for segmentation in self.segmentations]

    def steps(self) -> list[Step]:
        runs = groupby(zip(self.counts, self.tolerances, strict=True), key=lambda pair: pair[0])
        spans = [(count, [eps for _, eps in run]) for count, run in runs]
        return [Step(count, span[0], span[-1], span[len(span) // 2]) for count, span in spans]

    def widest_step(self) -> Step:
        """The step with the largest high ÷ low, and of equals the coarsest.

        One cluster, and one per point, go on for ever beyond the tolerances tried, so they are chosen
        only when there is no other step.
        """
        steps, n = self.steps(), len(self.segmentations[0].labels)
        inner = [step for step in steps if 1 < step.count < n]
        return max(inner or steps, key=lambda step: (step.high / step.low, step.low))


def default_tolerances(points: ArrayLike, *, centred: bool = False) -> tuple[float, ...]:
    """Round numbers in even ratios, from 1/200 of the points' typical length to 1.5 times it."""
    points = table(points, "points")
    spread = points - points.mean(axis=0) if centred else points
    length = np.hypot.reduce(spread.ravel(), initial=0) / np.sqrt(len(points)) or 1.0
    low = max(length / 200, 2 * FINEST * np.abs(points).max())
    return tuple(float(f"{eps:.2g}") for eps in np.geomspace(low, 300 * low, 17))


def staircase(
    points: ArrayLike,
    tolerances: ArrayLike | None = None,
    *,
    centred: bool = False,
    progress: Progress | None = None,
) -> Staircase:
    """Segment the points afresh at each tolerance.

    Args:
        points: (n, d), one point in each row.
        tolerances: the values of ε. By default, 17 that suit the size of the points.
        centred, progress: as in `segment`.

    Returns:
        A `Staircase`.

    >>> staircase([[1, 0], [2, 0], [0, 1], [0, 2]], [0.1, 10]).counts
    [2, 1]
    """
    points = table(points, "points")
    refuse_oversized(*points.shape)
    wanted = default_tolerances(points, centred=centred) if tolerances is None else tolerances
    rising = tuple(tolerance(eps, points, FINEST) for eps in np.unique(numbers(wanted, "tolerances")))
    if not rising:
        raise ValueError("tolerances is empty: give at least one ε")
    found: list[Segmentation] = []

    def overall(done: int, most: int) -> None:
        if progress:
            progress(len(found) * most + done, len(rising) * most)

    for eps in rising:
        found.append(segment(points, eps, centred=centred, progress=overall))
    return Staircase(rising, tuple(found))
