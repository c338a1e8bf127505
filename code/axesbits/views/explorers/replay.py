"""The three kinds of bits after every merge of a segmentation."""

import numpy as np

from axesbits._arrays import Floats
from axesbits._merging.cluster import Cluster, joined, single
from axesbits.rate import cluster_bits
from axesbits.segmentation import Segmentation


def bits_by_step(points: Floats, eps: float, result: Segmentation, centred: bool) -> Floats:
    """Rows of points, axes and labels bits; a column for the start and one after each merge."""
    n, d = points.shape

    def bits(cluster: Cluster) -> Floats:
        mean = np.zeros(d) if cluster.mean is None else cluster.mean / np.sqrt(d)
        return np.array(cluster_bits(cluster.log_det(cluster.size) / 2, cluster.size, n, mean))

    clusters = [single(point, centred) for point in points / eps * np.sqrt(d)]
    each = [bits(cluster) for cluster in clusters]
    totals = [np.sum(each, axis=0)]
    for first, second, _ in result.merges:
        clusters[first] = joined(clusters[first], clusters[second])
        before, each[first] = each[first] + each[second], bits(clusters[first])
        totals.append(totals[-1] + each[first] - before)
    return np.transpose(totals)
