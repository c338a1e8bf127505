"""Pictures for "The price of a shift"."""

import numpy as np

from axesbits._arrays import Floats
from axesbits.axes import Axes
from axesbits.shifts import magnitudes
from axesbits.views.drawing_days import draw_axis, draw_day, draw_errors
from axesbits.views.palette import INK, LEARNED, MUTED, SHIFTED
from axesbits.views.picture import Picture
from axesbits.words import say


def late_day(mean: Floats, late: Floats) -> Picture:
    """The mean day and its late copy, and the difference between them."""
    change = late - mean
    description = say(
        "price_of_a_shift.late.description", up=change.argmax(), down=change.argmin(), most=abs(change).max()
    )
    with Picture(description, 2) as picture:
        left, right = picture.panels
        draw_day(left, mean, MUTED, linestyle="--", label=say("common.mean_day"))
        draw_day(left, late, SHIFTED, label=say("price_of_a_shift.late.name"))
        left.set(title=say("price_of_a_shift.late.title"), ylim=(None, 1.25 * mean.max()))
        left.legend(loc="upper center", ncols=2, borderaxespad=0)
        draw_axis(right, change, SHIFTED)
        right.set(title=say("price_of_a_shift.late.deviation"), ylabel=say("common.riders"))
    return picture


def two_descriptions(learned: Axes, late: Floats, shown: int = 6) -> Picture:
    """Fourier magnitudes and learned coefficients, each before and after the shift."""
    before, after = learned.encode([learned.mean, late], shown)
    description = say(
        "price_of_a_shift.both.description", values=", ".join(f"{value:.2f}" for value in after)
    )
    frequencies, numbers = np.arange(len(magnitudes(late))), np.arange(1, shown + 1)
    with Picture(description, 2) as picture:
        left, right = picture.panels
        for panel, places, on_time, shifted in (
            (left, frequencies, magnitudes(learned.mean), magnitudes(late)),
            (right, numbers, before, after),
        ):
            panel.bar(places, shifted, color=SHIFTED, width=0.7, label=say("price_of_a_shift.late.name"))
            panel.plot(
                places,
                on_time,
                "o",
                color=INK,
                markersize=5,
                zorder=3,
                clip_on=False,
                label=say("common.mean_day"),
            )
        left.set(
            title=say("price_of_a_shift.both.stay"), xlabel=say("days.cycles"), ylabel=say("days.magnitude")
        )
        left.set_xticks(frequencies[::2])
        left.legend(loc="upper right")
        right.axhline(0, color=MUTED, linewidth=0.8)
        right.set(
            title=say("price_of_a_shift.both.jump"), xlabel=say("price_of_a_shift.both.axis"), xticks=numbers
        )
        right.set_ylabel(say("common.coefficient"))
    return picture


def rebuilding(learned: Axes, fourier: Axes, late: Floats, k: int) -> Picture:
    """The late day from k learned axes, and its error at every K."""
    description = say(
        "price_of_a_shift.rebuilt.description",
        k=k,
        learned=learned.needed(late),
        fourier=fourier.needed(late),
    )
    with Picture(description, 2) as picture:
        left, right = picture.panels
        draw_day(left, late, SHIFTED, label=say("price_of_a_shift.late.name"))
        draw_day(
            left,
            learned.reconstruct(late, k),
            LEARNED,
            linestyle="--",
            label=say("price_of_a_shift.rebuilt.name"),
        )
        left.set(title=say("price_of_a_shift.rebuilt.title", k=k), ylim=(None, 1.25 * late.max()))
        left.legend(loc="upper center", ncols=2, borderaxespad=0)
        draw_errors(right, learned.errors(late), fourier.errors(late))
        right.set_title(say("price_of_a_shift.rebuilt.errors"))
    return picture
