"""Made-up data with shift symmetry, to set beside the station, which has none."""

import numpy as np

from axesbits._arrays import Floats, whole
from axesbits.data.made_up import EVENING, HOURS

RATE = 8000  # samples a second, as on a telephone: enough for these notes, and small
NOTES = (262, 330, 392)  # C, E and G, in hertz


def chord() -> Floats:
    """One second of a plucked chord, between −1 and 1. It ends in silence, so a short shift cuts nothing."""
    t = np.arange(RATE) / RATE
    loudness = np.clip(t / 0.01, 0, 1) * np.clip(1 - t / 0.8, 0, 1) ** 2
    return loudness * np.sin(2 * np.pi * np.outer(NOTES, t)).mean(axis=0)


def ring(seed: int = 4, days: int = 3000) -> Floats:
    """Days with one peak, like the station's evening peak but at any hour. The clock is a closed ring."""
    rng = np.random.default_rng(whole(seed, "seed", 0))
    hour = rng.uniform(0, 24, (whole(days, "days", 1), 1))
    height = rng.normal(EVENING.height, EVENING.height_sd, (days, 1))
    distance = (HOURS - hour + 12) % 24 - 12
    return height * np.exp(-((distance / EVENING.width) ** 2) / 2) + rng.normal(0, 0.05, (days, 24))
