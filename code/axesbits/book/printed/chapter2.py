"""The numbers of chapter 2 and problems 7–9."""

import numpy as np

from axesbits.book.printed.chapter1 import Values
from axesbits.clusters import astray, kmeans, purity
from axesbits.data import lines
from axesbits.rate import CodeLength, code_length, rate_reduction
from axesbits.segmentation import segment

EPS = 0.1


def chapter_2() -> Values:
    for part in (_partitions, _merging, _problem_7, _problem_9):
        yield from part()


def _parts(prefix: str, bits: CodeLength, names: str) -> Values:
    for name in names.split():
        yield f"{prefix}_{name}", getattr(bits, name)


def _partitions() -> Values:
    points, truth = lines()
    one, singletons = np.zeros(len(points)), np.arange(len(points))
    yield from _parts("lines.singletons", code_length(points, singletons, EPS), "points axes labels")
    yield from _parts("lines.true", code_length(points, truth, EPS), "points labels total")
    yield from _parts("lines.one", code_length(points, one, EPS), "points total")
    yield "lines.true_rate_reduction", rate_reduction(points, truth, EPS)
    yield from _parts("p8.one_eps1", code_length(points, one, 1), "points axes total")
    yield from _parts("p8.true_eps1", code_length(points, truth, 1), "points axes labels total")
    yield "p8.one_eps05_total", code_length(points, one, 0.5).total
    yield "p8.true_eps05_total", code_length(points, truth, 0.5).total


def _merging() -> Values:
    points, truth = lines()
    found = {eps: segment(points, eps) for eps in (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1)}
    for eps, segmentation in found.items():
        yield f"lines.clusters_eps_{eps}", segmentation.count
    yield "lines.smallest_cluster_eps_0.01", found[0.01].sizes[-1]

    merged = found[EPS]
    for number, size in enumerate(merged.sizes, 1):
        yield f"lines.merged_size_{number}", size
    yield "lines.merged_total", merged.code_length.total
    yield "lines.merged_purity", purity(merged.labels, truth)
    lengths = np.linalg.norm(points, axis=1)
    strays = lengths[astray(merged.labels, truth)]
    yield "lines.astray", len(strays)
    yield "lines.astray_farthest", strays.max()
    yield "lines.astray_median", np.median(strays)
    yield "lines.median_norm", np.median(lengths)


def _problem_7() -> Values:
    shelvings = {"four_shelves": [500, 250, 125, 125], "thousand_shelves": [1] * 1000, "one_shelf": [1000]}
    for name, sizes in shelvings.items():
        shelf = np.repeat(np.arange(len(sizes)), sizes)
        yield f"p7.{name}", code_length(np.zeros((len(shelf), 1)), shelf, EPS).labels / len(shelf)


def _problem_9() -> Values:
    points, truth = lines()
    found = kmeans(points, 3)
    for number, (size, centre) in enumerate(zip(np.bincount(found.labels), found.centres, strict=True), 1):
        yield f"p9.kmeans_size_{number}", int(size)
        for name, coordinate in zip("xyz", centre, strict=True):
            yield f"p9.centre_{number}_{name}", coordinate
    yield "p9.kmeans_purity", purity(found.labels, truth)
    yield "p9.kmeans_total", code_length(points, found.labels, EPS).total
    yield "p9.kmeans_rate_reduction", rate_reduction(points, found.labels, EPS)
