"""Put timed readings into a grid of days × hours × readings in an hour, and settle repeats."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from axesbits._arrays import Floats, Ints
from axesbits.files.clocks import DAY, HOUR, clock_text
from axesbits.files.headers import Table
from axesbits.files.hourly import selecting
from axesbits.files.hourly.counts import Account
from axesbits.files.hourly.options import Options
from axesbits.files.hourly.timing import Dates
from axesbits.words import say

MOST_SLOTS = 50_000_000


@dataclass(frozen=True, eq=False)
class Slots:
    """The grid's days and hours, and each reading's place in the flattened grid."""

    names: list[str]
    hours: Ints
    step: int  # minutes between readings
    places: Ints
    offsets: Floats

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.names), len(self.hours), HOUR // self.step

    def moment(self, place: int) -> tuple[str, int]:
        day, hour, part = np.unravel_index(place, self.shape)
        return self.names[day], int(self.hours[hour] * HOUR + part * self.step)


def place_readings(dates: Dates, keep: np.ndarray, ending: bool, options: Options, account: Account) -> Slots:
    """The grid has the days and the hours that occur. `ending` says that the title calls the times ends."""
    days, minutes = dates.days[keep].astype(np.intp), dates.minutes[keep].astype(np.intp)
    step = _step(days * DAY + minutes)
    days, minutes = _starts(days, minutes, step, dates.ranges, ending, options, account)
    ordinals, day = np.unique(days, return_inverse=True)
    dates.note_gaps(ordinals, account)
    hours = np.unique(minutes // HOUR)
    if options.absent_as_zero and hours.max() < 24 and np.diff(hours).min(initial=24) == 1:
        hours = np.arange(24)
    shape = len(ordinals), len(hours), HOUR // step
    if np.prod(shape) > MOST_SLOTS:
        raise ValueError(say("hours.too_many_slots", days=len(ordinals), step=step))
    if len(hours) < 24:
        account.notes.append(say("hours.fewer_hours", count=len(hours)))
    places = np.ravel_multi_index(
        (day, np.searchsorted(hours, minutes // HOUR), minutes % HOUR // step), shape
    )
    return Slots(
        [dates.name(ordinal) for ordinal in ordinals.tolist()], hours, step, places, dates.offsets[keep]
    )


def fill(
    slots: Slots, values: Floats, table: Table, labels: list[int], options: Options, account: Account
) -> tuple[Floats, list[str]]:
    """The hourly counts of each day, NaN where a reading is missing, and the days' names."""
    by_slot = pd.DataFrame({"count": values, "offset": slots.offsets}).groupby(slots.places)
    low, high = by_slot.min(), by_slot.max()
    used = low.index.to_numpy()
    twice = (high["offset"] > low["offset"]).to_numpy()  # the hour that comes again when the clocks go back
    differ = (high["count"] > low["count"]).to_numpy() & ~twice
    if differ.any() and options.repeats is None:
        raise _conflict(slots, used[differ], values, table, labels)

    grid = np.full(slots.shape, 0.0 if options.absent_as_zero else np.nan)
    account.count_missing(absent=np.bincount(slots.places, minlength=grid.size) == 0)
    if options.repeats == "sum":
        grid.flat[used] = np.bincount(slots.places, values)[used]
        selecting.note_sum(table, len(values) - len(used), account)
    else:
        grid.flat[used] = high["count"].to_numpy()
        account.repeats = int((by_slot.size().to_numpy() - 1)[~twice & ~differ].sum())

    wanted = np.ones(len(grid), dtype=bool)
    for reason, found in (("clock_change", twice), ("conflicting", differ & (options.repeats == "drop"))):
        spoilt = np.unique(used[found] // grid[0].size)
        account.leave_out(reason, [slots.names[day] for day in spoilt if wanted[day]])
        wanted[spoilt] = False
    return grid.sum(axis=2)[wanted], [slots.names[day] for day in np.flatnonzero(wanted)]


def _conflict(slots: Slots, clashes: Ints, values: Floats, table: Table, labels: list[int]) -> ValueError:
    rows = np.flatnonzero(slots.places == clashes[0])
    pair = sorted(rows[[np.nanargmin(values[rows]), np.nanargmax(values[rows])]])
    day, minute = slots.moment(clashes[0])
    yearly = len(clashes) <= slots.shape[2] * (len(slots.names) / 300 + 1)
    hint = say("hours.clocks_back" if yearly and minute <= 3 * HOUR else "hours.drop_days")
    return selecting.conflict(table, slots.places, pair, labels, f"{day} {clock_text(minute)}", hint)


def _step(times: Ints) -> int:
    """Minutes between readings: the commonest gap if it divides an hour, and otherwise an hour."""
    gaps, counts = np.unique(np.diff(np.unique(times)), return_counts=True)
    gap = int(gaps[counts.argmax()]) if len(gaps) else HOUR
    return gap if HOUR % gap == 0 else HOUR


def _starts(
    days: Ints, minutes: Ints, step: int, ranges: bool, ending: bool, options: Options, account: Account
) -> tuple[Ints, Ints]:
    """The day and minute at which each reading starts. A timetable's 24:00 and 25:00 stay with their date."""
    if step < HOUR:
        account.notes.append(say("hours.summed_minutes", step=step))
    if (minutes % step).any():
        account.notes.append(say("hours.off_the_hour", time=clock_text(minutes[minutes % step > 0][0])))
    to_midnight = minutes.min() == step and minutes.max() in (DAY, DAY + HOUR)
    if not ranges and (options.hour_marks == "end" or (not options.hour_marks and (ending or to_midnight))):
        minutes = (minutes - 1) // step * step
        if not options.hour_marks:
            account.notes.append(say("hours.ending"))
    if minutes.min() < 0 or np.ptp(minutes // HOUR) >= 24:
        return days + minutes // DAY, minutes % DAY
    return days, minutes
