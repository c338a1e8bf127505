"""Pictures for the page on Auckland's pedestrians."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from axesbits._arrays import Floats
from axesbits.axes import Axes
from axesbits.data.street import FIRST_HOUR
from axesbits.views.drawing_days import draw_axis, draw_day, draw_errors, label
from axesbits.views.palette import AMBER, FAINT, FOURIER, GREEN, INK, LEARNED, MUTED, PURPLE
from axesbits.views.picture import Picture
from axesbits.words import say

FRIDAY, SATURDAY = 4, 5  # pandas counts from Monday = 0


def unit() -> str:
    """What the sensors count, in the language in use."""
    return say("street.unit")


def day_names(dates: pd.DatetimeIndex) -> list[str]:
    """Dates with their day of the week, in the language in use."""
    weekdays, months = say("street.weekdays").split(), say("street.months").split()
    return [
        say("street.date", weekday=weekdays[date.day_of_week], day=date.day, month=months[date.month - 1])
        for date in dates
    ]


def four_weeks(days: Floats, dates: pd.DatetimeIndex, start: str) -> Picture:
    """28 days from `start`, with working days and weekends apart."""
    shown = (dates >= start) & (dates < pd.Timestamp(start) + pd.Timedelta(days=28))
    weekend = dates.day_of_week >= SATURDAY
    with Picture(say("street.four_weeks"), panels=2, size=(3.5, 2.8)) as picture:
        for panel, chosen, name in zip(
            picture.panels, (~weekend, weekend), ("weekday", "weekend"), strict=True
        ):
            _day(panel, days[shown & chosen], INK, linewidth=0.8, alpha=0.5)
            panel.set(title=say(f"street.{name}"), ylim=(0, 1.05 * days[shown].max()))
    return picture


def error_curves(learned: Axes, fourier: Axes, test: Floats) -> Picture:
    """Test error against K for both sets of axes."""
    description = say("street.errors", learned=learned.needed(test), fourier=fourier.needed(test))
    with Picture(description, size=(4.2, 2.8)) as picture:
        draw_errors(picture.panels[0], learned.errors(test), fourier.errors(test))
    return picture


def meanings(learned: Axes, days: Floats, dates: pd.DatetimeIndex) -> Picture:
    """The first three axes, and every day placed by its first two coefficients."""
    with Picture(say("street.meanings"), panels=4, size=(3.5, 2.6)) as picture:
        *bars, plane = picture.panels
        limit = 1.1 * np.abs(learned.axes[:3]).max()
        for number, (panel, axis, share) in enumerate(zip(bars, learned.axes, learned.shares, strict=False)):
            draw_axis(panel, axis, first_hour=FIRST_HOUR)
            panel.set(title=say("street.axis", number=number + 1, share=share), ylim=(-limit, limit))

        places = learned.encode(days, 2)
        kinds = np.maximum(dates.day_of_week - FRIDAY + 1, 0)
        looks = zip((MUTED, GREEN, PURPLE, AMBER), "os^D", say("street.kinds").split(","), strict=True)
        for kind, (colour, marker, name) in enumerate(looks):
            plane.plot(*places[kinds == kind].T, marker, color=colour, ms=3, mew=0, alpha=0.85, label=name)
        for month_day, name, offset in (
            ((12, 31), "new_year", (5, -3)),
            ((12, 25), "christmas", (-3, -11)),
        ):
            for place in places[(dates.month == month_day[0]) & (dates.day == month_day[1])]:
                label(plane, say(f"street.{name}"), place, offset=offset, ha="left", fontsize=8)
        plane.legend(loc="upper left", fontsize=8, handletextpad=0, borderpad=0, labelspacing=0.2)
        plane.margins(y=0.14)
        plane.set(xlabel=say("street.coefficient", number=1), ylabel=say("street.coefficient", number=2))
        plane.set_title(say("street.every_day"))
    return picture


def axes_needed(needed: Mapping[str, Sequence[int]]) -> Picture:
    """For every sensor, the learned and the Fourier axes needed."""
    rows = dict(sorted(needed.items(), key=lambda row: tuple(row[1])))
    listing = "; ".join(f"{name} {learned}, {fourier}" for name, (learned, fourier) in rows.items())
    with Picture(say("street.needed", listing=listing), size=(4.2, 4.6)) as picture:
        (panel,) = picture.panels
        _dots(panel, rows, [(LEARNED, "o", say("common.learned")), (FOURIER, "s", say("common.fourier"))])
        panel.set(xlabel=say("street.needed_axis"), xticks=range(0, max(map(max, rows.values())) + 2, 2))
    return picture


def carried_errors(errors: Mapping[str, Sequence[float]]) -> Picture:
    """For every sensor, the error with its own learned axes, with borrowed ones and with its own waves."""
    rows = dict(sorted(errors.items(), key=lambda row: row[1][1] - row[1][0]))
    listing = "; ".join(f"{name} {', '.join(f'{e:.2f}' for e in row)}" for name, row in rows.items())
    series = [(LEARNED, "o", "own"), (PURPLE, "D", "borrowed"), (FOURIER, "s", "waves")]
    with Picture(say("street.carried", listing=listing), size=(4.2, 4.8)) as picture:
        (panel,) = picture.panels
        _dots(panel, rows, [(colour, marker, say(f"street.{name}")) for colour, marker, name in series])
        panel.set_xlabel(say("street.error_axis"))
    return picture


def lockdown_day(learned: Axes, day: Floats, name: str, k: int) -> Picture:
    """A lockdown day and its reconstruction from 2019's axes, beside 2019's mean day and then alone."""
    rebuilt = learned.reconstruct(day, k)
    description = say(
        "street.lockdown", name=name, peak=day.max(), usual=learned.mean.max(), low=rebuilt.min()
    )
    with Picture(description, panels=2, size=(3.5, 2.8)) as picture:
        far, near = picture.panels
        _day(far, learned.mean, MUTED, linestyle=":", label=say("street.old_mean"))
        for panel in picture.panels:
            panel.axhline(0, color=FAINT, linewidth=1)
            _day(panel, day, INK, label=name)
            _day(panel, rebuilt, LEARNED, linestyle="--", label=say("street.rebuilt", k=k))
        far.set(title=say("street.far"), ylim=(None, 1.55 * learned.mean.max()))
        far.legend(loc="upper right", labelspacing=0.2, borderpad=0)
        near.set_title(say("street.near"))
    return picture


def _day(panel: Any, day: Floats, colour: str, **line: Any) -> None:
    draw_day(panel, day, colour, unit(), FIRST_HOUR, **line)


def _dots(panel: Any, rows: Mapping[str, Sequence[float]], series: Sequence[tuple[str, str, str]]) -> None:
    values, heights = np.array(list(rows.values())), np.arange(len(rows))
    panel.hlines(heights, values.min(axis=1), values.max(axis=1), color=FAINT, linewidth=2.5)
    for column, (colour, marker, name) in zip(values.T, series, strict=True):
        panel.plot(column, heights, marker, color=colour, markersize=5, label=name)
    panel.set_yticks(heights, list(rows))
    panel.tick_params(axis="y", length=0)
    panel.set(xlim=(0, None), ylim=(len(rows) - 0.4, -0.6))
    panel.figure.legend(loc="outside upper right", ncols=len(series), handletextpad=0, columnspacing=0.6)
