"""Learned against Fourier axes on one table of days."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from axesbits._arrays import Floats, table
from axesbits.axes import Axes, fourier_axes, learn_axes

TARGET = 0.1
METHODS = {"learned": learn_axes, "fourier": fourier_axes}


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each field has the keys "learned" and "fourier"."""

    axes: dict[str, Axes]  # from all the days
    errors: dict[str, Floats]  # on those same days, for K = 0, 1, …
    needed: dict[str, int]  # the fewest axes that bring that error under TARGET
    held_out: dict[str, int | None]  # the same, trained on alternate days and tested on the others


def compare(days: ArrayLike) -> Comparison:
    """A held-out count is None if it needs more learned axes than the training days span."""
    days = table(days, "days")
    if len(days) < 2:
        raise ValueError("days must have at least 2 rows, one to train on and one to test")
    axes = {name: method(days) for name, method in METHODS.items()}
    errors = {name: axes[name].errors(days) for name in METHODS}
    needed = {name: int(np.argmax(errors[name] < TARGET)) for name in METHODS}

    train, test = days[::2], days[1::2]
    learned = learn_axes(train)
    count, spanned = learned.needed(test, TARGET), int((learned.shares > 1e-12).sum())
    held_out = {
        "learned": count if count <= spanned else None,  # beyond the span, the axes are arbitrary
        "fourier": fourier_axes(train).needed(test, TARGET),
    }
    return Comparison(axes, errors, needed, held_out)
