"""When two answers count as the same. A comparison takes (answer, reference, tolerance), equal in shape."""

import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import lru_cache

import numpy as np

from axesbits._arrays import Floats
from axesbits.autoencoder import principal_angles
from axesbits.clusters import largest_first

Comparison = Callable[[Floats, Floats, float], bool]
Band = tuple[float, float]

SLACK = 1e-9  # for the last bits of a float
FIGURES = 3  # the significant figures that every problem asks for
ROUGH = ContextVar("rough", default=False)  # whether `rough_bands` are right: see `Variant.judge`


@lru_cache(maxsize=1024)
def bands(reference: float, tolerance: float) -> tuple[Band, ...]:
    """The intervals that count as this number: its tolerance, and its roundings to three figures or more.

    A tolerance of zero marks a count, which is not rounded.
    """
    fewest = FIGURES - 1 - math.floor(math.log10(abs(reference) or 1))
    return _rounded_bands(reference, tolerance, [reference], fewest)


@lru_cache(maxsize=1024)
def rough_bands(reference: float, tolerance: float) -> tuple[Band, ...]:
    """The intervals in which a number is recognisably this one, though it may be too rough to be right.

    Anything within the tolerance may be rounded to two significant figures (three from 100 up), or to two
    decimals (three below 0.05).
    """
    values = [reference - tolerance, reference, reference + tolerance]
    return _rounded_bands(reference, tolerance, values, _fewest_decimals(abs(reference)))


def _rounded_bands(reference: float, tolerance: float, values: list[float], fewest: int) -> tuple[Band, ...]:
    low, high = reference - tolerance, reference + tolerance
    spans = [(low - SLACK, high + SLACK)]
    if tolerance:
        finest = math.ceil(-math.log10(tolerance))  # finer roundings stay within the tolerance
        roundings = {round(value, count) for value in values for count in range(fewest, finest + 1)}
        spans += [(value - SLACK, value + SLACK) for value in sorted(roundings) if not low <= value <= high]
    return tuple(spans)


def _fewest_decimals(size: float) -> int:
    if size < 0.05:
        return 3
    figures = 2 if size < 100 else 3
    return min(2, figures - 1 - math.floor(math.log10(size)))


def within(value: float, spans: Sequence[Band]) -> bool:
    return any(low <= value <= high for low, high in spans)


def same_values(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """Entry by entry, each within the tolerance or rounded to three figures or more."""
    off = np.abs(answer - reference) > tolerance + SLACK
    pairs = zip(answer[off].tolist(), reference[off].tolist(), strict=True)
    spans = rough_bands if ROUGH.get() else bands
    return all(within(value, spans(right, tolerance)) for value, right in pairs)


def same_magnitudes(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """Any entry may have either sign: coefficients, or cosines between axes."""
    return same_values(np.abs(answer), np.abs(reference), tolerance)


def same_in_any_order(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """The same entries, or rows, in any order: eigenvalues, or the sizes or centres of clusters."""
    left = list(reference.reshape(len(np.atleast_1d(reference)), -1))
    for row in answer.reshape(len(left), -1):
        nearest = int(np.argmin([np.abs(row - other).max() for other in left]))
        if not same_values(row, left.pop(nearest), tolerance):
            return False
    return True


def same_axes(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """Row by row, each up to its sign."""
    pairs = zip(np.atleast_2d(answer), np.atleast_2d(reference), strict=True)
    return all(same_values(a, b, tolerance) or same_values(-a, b, tolerance) for a, b in pairs)


def same_subspace(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """The rows span the same subspace. The tolerance bounds the largest principal angle, in radians."""
    answer, reference = np.atleast_2d(answer), np.atleast_2d(reference)
    if np.linalg.matrix_rank(answer) != np.linalg.matrix_rank(reference):
        return False
    return bool(principal_angles(answer, reference).max(initial=0) <= tolerance + SLACK)


def same_eigenspaces(*sizes: int) -> Comparison:
    """Rows up to rotation within runs of equal eigenvalues: `same_eigenspaces(2, 2, 2)` for three pairs."""
    cuts = np.cumsum(sizes)[:-1]

    def compare(answer: Floats, reference: Floats, tolerance: float) -> bool:
        pairs = zip(np.split(answer, cuts), np.split(reference, cuts), strict=True)
        return all(same_subspace(a, b, tolerance) for a, b in pairs)

    return compare


def same_partition(answer: Floats, reference: Floats, tolerance: float) -> bool:
    """Labels that group the points alike, however the clusters are numbered."""
    return bool(np.array_equal(largest_first(answer), largest_first(reference)))
