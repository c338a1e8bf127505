"""Sliding a day around the clock, and what stays the same when you do."""

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, rows, whole


def shift(days: ArrayLike, hours: int) -> Floats:
    """The same days, that many cells late. What passes midnight comes round to the start."""
    return np.roll(rows(days, "days"), whole(hours, "hours"), axis=-1)


def all_shifts(days: ArrayLike) -> Floats:
    """Every day at every shift: first all days on time, then all one cell late, and so on."""
    days = rows(days, "days")
    return np.vstack([shift(days, hours) for hours in range(days.shape[-1])])


def magnitudes(days: ArrayLike) -> Floats:
    """|DFT| at 0, 1, 2, … cycles a day: how much of each wave there is, whatever its phase."""
    return np.abs(np.fft.rfft(rows(days, "days")))
