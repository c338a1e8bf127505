"""Problem 1: one day in three numbers, what a coefficient adds, and axes carried to the park."""

import numpy as np

from axesbits._arrays import Floats
from axesbits.views.drawing_days import draw_axis, draw_day, hour_axis, label
from axesbits.views.palette import FAINT, FOURIER, INK, LEARNED, MUTED, PURPLE
from axesbits.views.picture import Picture
from axesbits.words import say


def two_ledgers(deviation: Floats, fourier: Floats, learned: Floats) -> Picture:
    """A day's deviation from the mean, rebuilt from the rows of `fourier` and of `learned`."""
    rebuilt = {"fourier": fourier @ deviation @ fourier, "learned": learned @ deviation @ learned}
    errors = {kind: ((day - deviation) ** 2).sum() / (deviation**2).sum() for kind, day in rebuilt.items()}
    unit, reach = say("problem1.picture.deviation"), np.abs(deviation).max()
    with Picture(say("problem1.picture.rebuilt", **errors), panels=2) as picture:
        for panel, kind, colour in zip(picture.panels, rebuilt, (FOURIER, LEARNED), strict=True):
            panel.axhline(0, color=FAINT, linewidth=1)
            draw_day(
                panel, deviation, INK, unit, linewidth=1, marker=".", label=say("problem1.picture.today")
            )
            draw_day(panel, rebuilt[kind], colour, unit, label=say("problem1.picture.from_three"))
            panel.set_title(
                say("problem1.picture.with_error", axes=say(f"common.{kind}"), error=errors[kind])
            )
            panel.set_ylim(deviation.min() - 0.1 * reach, deviation.max() + 0.5 * reach)
            panel.legend(loc="upper left", ncols=2, columnspacing=1, borderaxespad=0.2)
    return picture


def amount_of_a_shape(deviation: Floats, axis: Floats, hour: int) -> Picture:
    """Axis 2, and that axis times the day's coefficient, beside the coefficient misread as a count."""
    coefficient, height = float(axis @ deviation), axis[hour]
    added = coefficient * height
    values = {"hour": hour, "height": height, "coefficient": coefficient, "added": added}
    with Picture(say("problem1.picture.amount", **values), panels=2) as picture:
        shape, scaled = picture.panels
        draw_axis(shape, axis)
        label(shape, _at(hour, height), (hour, height), LEARNED)
        shape.set(title=say("problem1.picture.shape"), ylim=(axis.min() - 0.05, 1))

        draw_axis(scaled, coefficient * axis)
        unit = say("problem1.picture.deviation")
        draw_day(scaled, deviation, INK, unit, linewidth=1, marker=".", label=say("problem1.picture.today"))
        label(scaled, _at(hour, added), (hour, added), LEARNED, (-9, 0), ha="right", va="center")
        scaled.plot(hour, coefficient, "x", color=PURPLE, markersize=8, markeredgewidth=2)
        misread = say("problem1.picture.misread", value=_signed(coefficient))
        label(scaled, misread, (hour, coefficient), PURPLE, (8, 0), ha="left", va="center")
        scaled.set_title(say("problem1.picture.times", coefficient=_signed(coefficient)))
        scaled.margins(y=0.12)
        scaled.legend(loc="center right")
    return picture


def carried_to_the_park(days: Floats, carried: Floats, relearned: Floats) -> Picture:
    """Hour by hour, the variance of the park's days and the part of it that each set of axes misses."""
    deviations = days - days.mean(axis=0)
    variance, hours = deviations.var(axis=0), np.arange(days.shape[1])
    missed = {
        name: (deviations - deviations @ axes.T @ axes).var(axis=0)
        for name, axes in (("carried", carried), ("relearned", relearned))
    }
    errors = {name: lost.sum() / variance.sum() for name, lost in missed.items()}
    with Picture(say("problem1.picture.park", **errors), panels=2) as picture:
        for panel, name in zip(picture.panels, missed, strict=True):
            panel.bar(hours, missed[name], 0.75, color=LEARNED, label=say("problem1.picture.missed"))
            panel.plot(variance, color=MUTED, label=say("problem1.picture.all_variance"))
            hour_axis(panel, len(hours))
            title = say(
                "problem1.picture.with_error", axes=say(f"problem1.picture.{name}"), error=errors[name]
            )
            panel.set(title=title, ylabel=say("problem1.picture.variance"), ylim=(0, 1.1 * variance.max()))
            panel.legend(loc="upper left", borderaxespad=0.2, handlelength=1.2)
    return picture


def _at(hour: int, value: float) -> str:
    return say("problem1.picture.at_hour", hour=hour, value=_signed(value))


def _signed(value: float) -> str:
    return f"{value:.2f}".replace("-", "−")
