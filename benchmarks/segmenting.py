"""`segment` against a full table of pair gains, and how its time and memory grow."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np

from axesbits import segment
from axesbits._arrays import Floats, Ints
from axesbits.clusters import largest_first
from axesbits.data import lines

EPS = 0.1


def full_table(points: Floats, eps: float) -> Ints:
    """Keep every pair's gain. After a merge, score the new cluster against the rest in one slogdet."""
    n, d = points.shape
    scatters, sizes, labels = points[:, :, None] * points[:, None, :], np.ones(n), np.arange(n)

    def cost(scatter: Floats, m: Floats) -> Floats:
        log_det = np.linalg.slogdet(np.eye(d) + d / eps**2 * scatter / m[:, None, None])[1] / np.log(2)
        return (m + d) / 2 * log_det + m * np.log2(n / m)

    def score(own: int, others: Ints) -> None:
        joined = cost(scatters[own] + scatters[others], sizes[own] + sizes[others])
        gains[own, others] = gains[others, own] = bits[own] + bits[others] - joined

    bits, gains = cost(scatters, sizes), np.full((n, n), -np.inf)
    for own in range(n):
        score(own, np.arange(own + 1, n))
    while True:
        first, second = divmod(int(gains.argmax()), n)
        if gains[first, second] <= 0:
            return largest_first(labels)
        bits[first] += bits[second] - gains[first, second]
        scatters[first] += scatters[second]
        sizes[first], sizes[second] = sizes[first] + sizes[second], 0
        labels[labels == second] = first
        gains[second] = gains[:, second] = -np.inf
        score(first, np.flatnonzero((sizes > 0) & (np.arange(n) != first)))


def timed(work: Callable[[], Ints]) -> tuple[float, Ints]:
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def peak_bytes(points: Floats, eps: float) -> int:
    tracemalloc.start()
    segment(points, eps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _labels(points: Floats, eps: float) -> Ints:
    return segment(points, eps).labels


def shapes(n: int, d: int) -> dict[str, Floats]:
    """Tables of one size, from three large clusters to hundreds of small ones."""
    rng = np.random.default_rng(0)

    def on_lines(count: int, noise: float) -> Floats:
        directions = np.linalg.qr(rng.normal(size=(d, 3))).Q.T if count == 3 else rng.normal(size=(count, d))
        return lines(per_line=-(-n // count), directions=directions, noise=noise)[0][:n]

    return {
        "three lines": on_lines(3, 0.01),
        "repeated pairs": np.repeat(rng.normal(size=(n // 2, d)), 2, axis=0),
        "lines of 10 points": on_lines(n // 10, 0.01),
        "noisy lines of 40": on_lines(n // 40, 0.03),
        "planes of 20": np.vstack(
            [rng.normal(size=(20, 2)) @ rng.normal(size=(2, d)) for _ in range(n // 20)]
        ),
        "one round cloud": rng.normal(size=(n, d)),
    }


def compare_shapes() -> None:
    """The shapes take turns, so that a machine's slow spell falls on all alike."""
    for n, d in ((2000, 3), (2000, 20), (160, 256)):
        tables = shapes(n, d)
        rounds = [[timed(partial(_labels, points, EPS))[0] for points in tables.values()] for _ in range(5)]
        seconds = dict(zip(tables, np.median(rounds, axis=0), strict=True))
        ratios = ", ".join(f"{name} {took / seconds['three lines']:.1f}" for name, took in seconds.items())
        print(
            f"{n:,} points in R^{d}: three lines {seconds['three lines']:.2f} s; times that: {ratios}",
            flush=True,
        )


def run() -> None:
    compare_shapes()
    wide = np.linalg.qr(np.random.default_rng(0).normal(size=(64, 3))).Q.T
    cases = [(lines(per_line=n // 3)[0], EPS, n <= 3000) for n in (300, 3000, 30_000)]
    cases += [(lines(per_line=n // 3, directions=wide, noise=0.01)[0], 0.3, n <= 300) for n in (300, 3000)]
    for points, eps, compare in cases:
        n, d = points.shape
        runs = [timed(partial(_labels, points, eps)) for _ in range(3 if compare else 1)]
        seconds, labels = median(seconds for seconds, _ in runs), runs[0][1]
        report = f"{n:>6,} points in R^{d:<2}: {seconds:6.2f} s, {labels.max() + 1} clusters"
        report += f", {peak_bytes(points, eps) / n:,.0f} bytes a point"
        if compare:
            slow, expected = timed(partial(full_table, points, eps))
            same = "the same" if (labels == expected).all() else "A DIFFERENT"
            report += f"; full table {slow:.2f} s, {slow / seconds:.1f} times as long, {same} partition"
        print(report, flush=True)
