"""Pictures for "Axes learned from a station"."""

import numpy as np

from axesbits._arrays import Floats
from axesbits.axes import Axes, FourierAxes
from axesbits.views.drawing_days import draw_axis, draw_covariance, draw_day, draw_errors, label
from axesbits.views.palette import FOURIER, INK, LEARNED, MUTED
from axesbits.views.picture import Picture
from axesbits.words import say


def days_and_deviations(days: Floats, shown: int = 30) -> Picture:
    """Some days around the mean day, and the same days with it subtracted."""
    mean = days.mean(axis=0)
    morning, evening = int(mean[:12].argmax()), 12 + int(mean[12:].argmax())
    with Picture(
        say("station.days.description", shown=shown, morning=morning, evening=evening), 2
    ) as picture:
        left, right = picture.panels
        draw_day(left, days[:shown], MUTED, linewidth=0.7, alpha=0.5)
        draw_day(left, mean, INK, linewidth=2.4, label=say("common.mean_day"))
        left.set_title(say("station.days.title", shown=shown))
        left.margins(y=0.12)
        left.legend(loc="upper right")
        draw_day(right, days[:shown] - mean, MUTED, linewidth=0.7, alpha=0.6)
        right.axhline(0, color=INK, linewidth=1.2)
        right.set_title(say("station.days.deviations"))
    return picture


def covariance_map(covariance: Floats) -> Picture:
    """The covariance of every pair of hours."""
    description = say("station.covariance.description", most=covariance.max(), least=covariance.min())
    with Picture(description, size=(4.2, 3.3)) as picture:
        draw_covariance(picture.panels[0], covariance)
    return picture


def axes_and_meanings(learned: Axes) -> Picture:
    """The first three axes, each beside the mean day with some of it added and taken away."""
    first, second, third = learned.axes[:3]
    description = say(
        "station.axes.description",
        first=first.argmax(),
        second=second.argmax(),
        early=third.argmax(),
        late=third.argmin(),
    )
    with Picture(description, 6, (3.7, 2.2)) as picture:
        for k, axis in enumerate(learned.axes[:3]):
            bars, days = picture.panels[2 * k : 2 * k + 2]
            draw_axis(bars, axis)
            bars.set(title=say("common.axis", number=k + 1), ylim=(-0.5, 0.8))
            amount = 2 * np.sqrt(learned.variances[k])
            draw_day(days, learned.mean, MUTED, linewidth=1)
            for sign, dashes in ((1, "-"), (-1, "--")):
                name = f"{sign * amount:+.1f}".replace("-", "−")
                draw_day(days, learned.mean + sign * amount * axis, LEARNED, linestyle=dashes, label=name)
            days.set(title=say("station.axes.added", number=k + 1), ylim=(-0.3, 5))
            days.legend(loc="upper left", handlelength=1.6, borderaxespad=0.1)
    return picture


def variance_shares(learned: Axes, fourier: FourierAxes, shown: int = 8) -> Picture:
    """Each axis's share of the variance, for both sets of axes on one scale."""
    waves = [
        f"{kind}\n{frequency}" if frequency else say("station.shares.constant")
        for kind, frequency in zip(fourier.kinds, fourier.frequencies, strict=True)
    ]
    description = say(
        "station.shares.description",
        shown=shown,
        learned=", ".join(f"{share:.0%}" for share in learned.shares[:shown]),
        fourier=", ".join(f"{share:.0%}" for share in fourier.shares[:shown]),
    )
    sets = (
        (learned, LEARNED, "learned", [f"{k + 1}\n" for k in range(shown)]),
        (fourier, FOURIER, "fourier", waves[:shown]),
    )
    with Picture(description, 2) as picture:
        for panel, (axes, colour, name, ticks) in zip(picture.panels, sets, strict=True):
            bars = panel.bar(range(shown), 100 * axes.shares[:shown], color=colour, tick_label=ticks)
            panel.bar_label(bars, fmt="{:.1f}", fontsize=9, padding=2)
            panel.set(title=say(f"common.{name}"), xlabel=say(f"station.shares.{name}"))
            panel.set(ylabel=say("station.shares.share"), ylim=(0, 112 * learned.shares[0]))
    return picture


def errors_against_k(learned: Axes, fourier: Axes, test: Floats, k: int) -> Picture:
    """The first test day from k numbers, and the error of all test days at every K."""
    description = say(
        "station.errors.description", k=k, learned=learned.needed(test), fourier=fourier.needed(test)
    )
    with Picture(description, 2) as picture:
        left, right = picture.panels
        draw_day(
            left, test[0], INK, linestyle="", marker="o", markersize=3.5, zorder=3, label=say("common.day")
        )
        draw_day(left, learned.reconstruct(test[0], k), LEARNED, label=say("common.learned"))
        draw_day(left, fourier.reconstruct(test[0], k), FOURIER, linestyle="--", label=say("common.fourier"))
        left.set(title=say("station.errors.one_day", k=k), ylim=(None, 1.55 * test[0].max()))
        left.legend(loc="upper left", borderaxespad=0.2, labelspacing=0.3)
        draw_errors(right, learned.errors(test), fourier.errors(test))
        right.set_title(say("station.errors.all_days", days=len(test)))
        for axes, colour in ((learned, LEARNED), (fourier, FOURIER)):
            needed = axes.needed(test)
            label(right, str(needed), (needed, axes.error(test, needed)), colour, (4, 9), ha="left")
    return picture
