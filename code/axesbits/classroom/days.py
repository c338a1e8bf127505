"""The relative error that problems 1 and 2 ask for."""

import numpy as np

from axesbits._arrays import Floats


def error(days: Floats, mean: Floats | float, axes: Floats) -> float:
    """The share of the squared deviations from `mean` that these orthonormal axes miss."""
    deviations = days - mean
    kept = deviations @ axes.T
    return float(1 - np.vdot(kept, kept) / np.vdot(deviations, deviations))
