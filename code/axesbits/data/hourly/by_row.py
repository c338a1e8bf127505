"""The layout with a row per hour: a timestamp, or a date and an hour, beside one or more counts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from axesbits.data.clocks import HOUR
from axesbits.data.headers import IDENTIFIER, Table, each
from axesbits.data.hourly import selecting, timing
from axesbits.data.hourly.counts import Account, HourlyCounts
from axesbits.data.hourly.options import Options
from axesbits.data.hourly.slots import fill, place_readings
from axesbits.data.numerals import is_number, readings
from axesbits.data.questions import Question, listing, shortened
from axesbits.data.totals import labelled_totals
from axesbits.words import say


class When(NamedTuple):
    """The places of the date (one column, or year, month and day), the hour and the minute."""

    date: list[int]
    hour: int | None = None
    minute: int | None = None

    @property
    def places(self) -> list[int]:
        return [place for place in (*self.date, self.hour, self.minute) if place is not None]


def find_times(table: Table, options: Options) -> When | None:
    """None if no column holds hours."""
    places = table.places
    dated = [table.find(options.date, "--date")] if options.date else timing.date_columns(table, places)
    stamps = [place for place in dated if timing.has_clock(table, place)]
    others = [place for place in places if place not in dated]
    hours = [table.find(options.hour, "--hour")] if options.hour else timing.hour_columns(table, others)
    if stamps and not options.hour and not (hours and table.is_called(stamps[0], timing.BOOKKEEPING)):
        if len(stamps) == 1 and len(dated) > 1 and table.body[stamps[0]].nunique() <= 100:
            days = [place for place in dated if place not in stamps]
            if all(text.startswith(("1899", "1900", "1970")) for text in table.body[stamps[0]].head(5)):
                return When([timing.only_one(table, days, "--date")], stamps[0])
        return When([timing.only_one(table, stamps, "--date")])
    if not hours:
        return None

    hour = timing.only_one(table, hours, "--hour")
    minute = next((place for place in others if table.is_called(place, timing.MINUTES)), None)
    if minute is not None and table.share(minute, lambda text: readings(text).point in range(0, 60, 5)) < 0.9:
        minute = None
    dated = [place for place in dated if place != hour]
    parts = timing.part_columns(table, places)
    if dated and (options.date or len(parts) < 3):
        most = max(table.body[place].nunique() for place in dated)  # days, rather than their months
        dated = [place for place in dated if 2 * table.body[place].nunique() > most]
        return When([timing.only_one(table, dated, "--date")], hour, minute)
    if parts:
        return When(parts, hour, minute)
    names = [table.name(place) for place in places if place != hour]
    message = say("hours.no_dates", file=table.file, column=table.label(hour), columns=listing(names))
    raise Question(message, [("--date", name) for name in names])


def read(table: Table, when: When, options: Options, account: Account) -> HourlyCounts:
    """Every day that the file mentions, with NaN for each hour that it does not fully count."""
    if options.repeats == "keep":
        raise ValueError(say("hours.cannot_keep"))
    if when.hour is not None:
        leading = [place for place in table.places if place < max(when.places) and place != when.hour]
        table = selecting.fill_merged(table, leading, account)
    others = [place for place in table.places if place not in when.places]
    value = _value_column(table, others, options)
    table, fixed = selecting.select(table, options, table.places, account)
    dates = _times(table, when, options, account)
    values = selecting.read_counts(table, [value], options, account)

    undated = np.isnan(dates.days + dates.minutes)
    totals = labelled_totals(
        table, [place for place in table.places if place not in (value, *fixed)], undated
    )
    _account_for_undated(table, when, totals, undated & ~totals, np.isnan(values[:, 0]), account)
    keep = ~totals & ~undated
    counts = HourlyCounts(table.file, "row_per_hour", table.name(value), np.empty((0, 0)), [], [], account)
    if not keep.any():
        return counts
    table, values = table.keeping(keep), values[keep]
    selecting.mark_missing(table, [value], values, options, account)

    ending = table.is_called(when.date[0] if when.hour is None else when.hour, timing.END)
    slots = place_readings(dates, keep, ending, options, account)
    labels = [place for place in others if place != value]
    days, names = fill(slots, values[:, 0], table, labels, options, account)
    return replace(counts, days=days, hours=(slots.hours % 24).tolist(), names=names)


def _times(table: Table, when: When, options: Options, account: Account) -> timing.Dates:
    dates = timing.read_dates(table, when.date, options, account)
    if when.hour is None:  # spreadsheets print midnight as a bare date
        dates = replace(dates, minutes=np.nan_to_num(dates.minutes))
    else:
        minutes, ranges = timing.read_hours(table, when.hour)
        if when.minute is not None:
            extra = each(table.body[when.minute], lambda text: readings(text).point, float)
            minutes = np.where(minutes % HOUR, minutes, minutes + extra)
        dates = replace(dates, minutes=minutes, ranges=ranges, offsets=np.full(len(minutes), np.nan))
    return timing.local_times(dates, table, options, account)


def _value_column(table: Table, others: list[int], options: Options) -> int:
    numeric = [place for place in others if table.share(place, is_number) > 0.2]
    if options.value is not None:
        try:
            place = table.find(options.value, "--value", numeric or others)
        except Question:
            selecting.hint_where(table, options.value, [place for place in others if place not in numeric])
            raise
        if place not in others:
            raise ValueError(say("hours.value_is_time", column=table.label(place)))
        return place

    fixed = [table.find(name, "--where") for name in options.where]
    never = (IDENTIFIER, timing.CALENDAR)
    likely = [p for p in numeric if p not in fixed and not any(table.is_called(p, name) for name in never)]
    if len(likely) == 1:
        return likely[0]
    names = [table.name(place) for place in likely or numeric or others]
    key = "hours.which_value" if numeric else "hours.no_counts"
    cells = listing(table.body[others].iloc[0], 8)
    message = say(key, file=table.file, columns=listing(names), row=table.body.index[0], cells=cells)
    raise Question(message, [("--value", name) for name in names if numeric])


def _account_for_undated(
    table: Table, when: When, totals: np.ndarray, undated: np.ndarray, no_count: np.ndarray, account: Account
) -> None:
    rows = table.body.index
    account.leave_out("totals", rows[totals])
    account.leave_out("text", rows[undated & no_count])
    account.leave_out("undated", rows[undated & ~no_count])
    for row in rows[undated & ~no_count][:1]:
        text = shortened(" ".join(table.body.loc[row, when.places]))
        account.notes.append(say("hours.undated_example", row=row, text=text))
