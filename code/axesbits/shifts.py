"""Sliding a day around the clock, and what stays the same when you do."""

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, affordable, rows, whole


def shift(days: ArrayLike, hours: int) -> Floats:
    """The same days, late. What passes midnight comes round to the start.

    Args:
        days: one day, (cells,), or a table of days, (n, cells).
        hours: how many cells late; negative is early.

    Returns:
        An array of the same shape.

    >>> shift([1, 2, 3, 4], 1)
    array([4., 1., 2., 3.])
    """
    return np.roll(rows(days, "days"), whole(hours, "hours"), axis=-1)


def all_shifts(days: ArrayLike) -> Floats:
    """Every day at every shift.

    Args:
        days: one day, (cells,), or a table of days, (n, cells).

    Returns:
        (cells · n, cells): first all days on time, then all one cell late, and so on.

    >>> all_shifts([1, 0, 0])
    array([[1., 0., 0.],
           [0., 1., 0.],
           [0., 0., 1.]])
    """
    days = rows(days, "days")
    affordable("every shift of these days", days.shape[-1], *days.shape)
    return np.vstack([shift(days, hours) for hours in range(days.shape[-1])])


def magnitudes(days: ArrayLike) -> Floats:
    """How much of each wave a day holds, whatever its phase. A shift leaves these as they are.

    Args:
        days: one day, (cells,), or a table of days, (n, cells).

    Returns:
        |DFT| at 0, 1, 2, … cycles a day: cells // 2 + 1 numbers for each day.

    >>> magnitudes([[1, 0, 1, 0], [0, 1, 0, 1]])
    array([[2., 0., 2.],
           [2., 0., 2.]])
    """
    return np.abs(np.fft.rfft(rows(days, "days")))
