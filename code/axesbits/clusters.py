"""Numbering clusters, judging them against the truth, and k-means to compare with."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, Ints, label_codes, table, whole


def largest_first(labels: ArrayLike) -> Ints:
    """The same partition numbered from 0 by falling size; equal sizes go by their first point."""
    codes = label_codes(labels)
    _, first_points, sizes = np.unique(codes, return_index=True, return_counts=True)
    return np.argsort(np.lexsort((first_points, -sizes)))[codes]


def astray(labels: ArrayLike, truth: ArrayLike) -> np.ndarray:
    """True for each point whose true class is not the commonest one in its cluster."""
    truth = label_codes(truth, name="truth")
    labels = label_codes(labels, len(truth))
    counts = np.zeros((labels.max() + 1, truth.max() + 1), dtype=int)
    np.add.at(counts, (labels, truth), 1)
    return counts.argmax(axis=1)[labels] != truth


def purity(labels: ArrayLike, truth: ArrayLike) -> float:
    """The share of points that belong to their cluster's commonest true class."""
    return float((~astray(labels, truth)).mean())


@dataclass(frozen=True, eq=False)
class KMeans:
    """Labels (0 is the largest cluster), the clusters' centres, and the summed squared distance to them."""

    labels: Ints
    centres: Floats
    sum_of_squares: float


def kmeans(points: ArrayLike, k: int, seeds: Iterable[int] = range(20)) -> KMeans:
    """SciPy's k-means from k random points, once per seed, keeping the least sum of squares."""
    points = table(points, "points")
    k = whole(k, "k", 1, len(points))
    runs = []
    for seed in seeds:
        with warnings.catch_warnings():  # a run that empties a cluster simply competes with fewer
            warnings.filterwarnings("ignore", "One of the clusters is empty")
            found = scipy.cluster.vq.kmeans2(
                points, k, iter=100, minit="points", rng=np.random.default_rng(seed)
            )[1]
        labels = largest_first(found)
        centres = np.array([points[labels == c].mean(axis=0) for c in range(labels.max() + 1)])
        runs.append(KMeans(labels, centres, float(((points - centres[labels]) ** 2).sum())))
    if not runs:
        raise ValueError("seeds is empty: k-means needs at least one start")
    return min(runs, key=lambda run: run.sum_of_squares)
