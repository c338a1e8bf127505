"""The three kinds of bits after every merge of a segmentation."""

import numpy as np

from axesbits._arrays import Floats
from axesbits.segmentation import Segmentation


def bits_by_step(points: Floats, eps: float, result: Segmentation, centred: bool) -> Floats:
    """Rows of points, axes and labels bits; a column for the start and one after each merge.

    This takes no determinants. A merged cluster costs what its halves did less the saving, and of that
    cost, what is not for its labels or its mean is (m + d)·R.
    """
    n, d = points.shape
    sums, sizes = points / eps, np.ones(n)
    lengths = (sums**2).sum(axis=1)
    rates = np.zeros(n) if centred else np.log2(1 + d * lengths) / 2
    means = d / 2 * np.log2(1 + lengths) if centred else 0
    bits = np.column_stack([rates, d * rates + means, np.full(n, np.log2(n))])
    changes = [bits.sum(axis=0)]
    for first, second, saved in result.merges:
        before = bits[first] + bits[second]
        sums[first] += sums[second]
        sizes[first] = m = sizes[first] + sizes[second]
        mean = d / 2 * np.log2(1 + ((sums[first] / m) ** 2).sum()) if centred else 0
        labels = m * np.log2(n / m)
        rate = (before.sum() - saved - labels - mean) / (m + d)
        bits[first] = m * rate, d * rate + mean, labels
        changes.append(bits[first] - before)
    return np.cumsum(changes, axis=0).T
