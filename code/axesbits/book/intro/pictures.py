"""The front page's two panels as a still picture, for a slide or a handout."""

from axesbits._arrays import Floats
from axesbits.axes import Axes
from axesbits.segmentation import Segmentation
from axesbits.views.drawing_days import draw_day
from axesbits.views.drawing_points import draw_points
from axesbits.views.palette import FOURIER, INK, LEARNED
from axesbits.views.picture import Picture
from axesbits.words import say


def two_questions(
    day: Floats, learned: Axes, fourier: Axes, k: int, points: Floats, found: Segmentation
) -> Picture:
    """A day rebuilt from k numbers in two ways, and points coloured by the clusters that merging found."""
    errors = {"learned": learned.error(day, k), "fourier": fourier.error(day, k)}
    with Picture(say("intro.description", k=k, count=found.count, **errors), panels=2) as picture:
        left, right = picture.panels
        draw_day(left, day, INK, linestyle="none", marker="o", markersize=3, zorder=3, label=say("intro.day"))
        draw_day(left, learned.reconstruct(day, k), LEARNED, label=say("common.learned"))
        draw_day(left, fourier.reconstruct(day, k), FOURIER, linestyle="--", label=say("common.fourier"))
        left.set(title=say("intro.axes", k=k), ylim=(None, 1.45 * day.max()))
        left.legend(
            loc="upper center", ncols=3, columnspacing=1, handlelength=1.5, handletextpad=0.4, borderaxespad=0
        )
        draw_points(right, points, found.labels)
        right.set_title(say("intro.bits"))
    return picture
