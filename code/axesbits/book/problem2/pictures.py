"""Problem 2: neighbouring hours, the circulant covariance with its pairs of waves, and what they cost."""

from collections.abc import Sequence

import numpy as np

from axesbits._arrays import Floats
from axesbits.axes import covariance, learn_axes
from axesbits.views.drawing_days import draw_covariance, hour_axis, label
from axesbits.views.palette import FAINT, FOURIER, INK, LEARNED, MUTED
from axesbits.views.picture import Picture
from axesbits.words import say

SIZE = (3.7, 3.0)


def one_hour_apart(days: Floats, hours: Sequence[int]) -> Picture:
    """The covariance, and its entries just above the diagonal, with those at `hours` picked out."""
    cov = covariance(days)
    neighbours = np.roll(cov, -1, axis=1).diagonal()
    texts = [f"{neighbours[hour]:z.3f}".replace("-", "−") for hour in hours]
    with Picture(say("problem2.picture.neighbours", values=", ".join(texts)), 2, SIZE) as picture:
        matrix, bars = picture.panels
        draw_covariance(matrix, cov)
        matrix.set_title(say("problem2.picture.original"))
        bars.bar(np.arange(len(cov)), neighbours, 0.75, color=FAINT)
        bars.bar(hours, neighbours[list(hours)], 0.75, color=INK)
        for hour, text in zip(hours, texts, strict=True):
            label(bars, text, (hour, neighbours[hour]), offset=(2, 3), ha="right" if hour > 3 else "center")
        hour_axis(bars, len(cov))
        bars.set(title=say("problem2.picture.next_hour"), ylabel=say("common.covariance"))
        bars.margins(y=0.1)
    return picture


def waves_in_pairs(days: Floats, pairs: int = 3) -> Picture:
    """The covariance of days with shift symmetry, and its first axes, two to a row."""
    learned = learn_axes(days)
    values, levels = learned.variances[: 2 * pairs : 2], -0.8 * np.arange(pairs)
    description = say("problem2.picture.waves", values=", ".join(f"{value:.3f}" for value in values))
    with Picture(description, 2, SIZE) as picture:
        matrix, axes = picture.panels
        draw_covariance(matrix, covariance(days))
        matrix.set_title(say("problem2.picture.shifted"))
        for pair, level in enumerate(levels):
            axes.axhline(level, color=MUTED, linewidth=0.5)
            axes.plot(learned.axes[2 * pair] + level, color=LEARNED)
            axes.plot(learned.axes[2 * pair + 1] + level, color=LEARNED, linestyle="--", linewidth=1.2)
        names = [
            say("problem2.picture.pair", first=2 * pair + 1, second=2 * pair + 2) for pair in range(pairs)
        ]
        axes.set_yticks(levels, names)
        hour_axis(axes, days.shape[1])
        axes.set_title(say("problem2.picture.pairs"))
    return picture


def the_trade(shifted: Sequence[float], on_time: Sequence[float]) -> Picture:
    """On each kind of test day, the error of the original axes and that of the new ones."""
    names = [say("problem2.picture.old_axes"), say("problem2.picture.new_axes")]
    with Picture(say("problem2.picture.trade", shifted=shifted, on_time=on_time), 2, (3.7, 2.3)) as picture:
        titles = ("at_all_shifts", "on_time")
        for panel, errors, title in zip(picture.panels, (shifted, on_time), titles, strict=True):
            panel.bar_label(panel.bar(names, errors, 0.55, color=[LEARNED, FOURIER]), fmt="%.3f", padding=2)
            panel.set(title=say(f"problem2.picture.{title}"), ylabel=say("common.error"))
            panel.set_ylim(0, 1.2 * max(*shifted, *on_time))
    return picture
