"""Find the columns that say when, and turn them into a day and a minute for every row."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np
import pandas as pd

from axesbits.arrays import Floats
from axesbits.data.clocks import DAY, HOUR, Clock, clock_text, read_clocks
from axesbits.data.dates import Moment, from_parts, read_moment, settle_order
from axesbits.data.headers import IDENTIFIER, Table, each, kind
from axesbits.data.hourly.counts import Account
from axesbits.data.hourly.options import Options
from axesbits.data.numerals import is_number
from axesbits.data.questions import Question, listing
from axesbits.words import say

DATE = re.compile(
    r"date|time|day|month|period|\b(dt|ts|ym|ymd|epoch|unix|datum|fecha)\b|날짜|일자|일시|시각|시간|[월일]$"
)
BOOKKEEPING = re.compile(
    r"updat|creat|modif|load|export|publish|install|등록|작업|수정|갱신|적재|설치|데이터 ?기준"
)
HOURS = re.compile(
    r"\b(hours?|hrs?|hh|hhmm|hourday|time|stunde|uhrzeit|zeit|heure|hora|ora|uur)\b"
    r"|^(h|he)$|시간|시각|^(\S+ )?시$|[정준용]시$"
)
START, END = re.compile(r"\b(start|begin\w*|from)\b|시작"), re.compile(r"\b(end|ending|to|he)\b|종료")
PARTS = [
    re.compile(names)
    for names in (
        r"^(year|yr|yyyy|yy|jahr|\S*[년연]도?)$",
        r"^(month|mnth|mon|mo|mm|monat|\S*월)$",
        r"^(day|dd|dy|mdate|mday|day of month|tag|일자|\S*일)$",
    )
]
# Titles under which a bare number is a date, and not, say, a count per day.
SERIAL = re.compile(r"date|stamp|\b(ts|dt|epoch|unix|datum|fecha)\b|^(time|day)( utc)?$|날짜|일자|일시|시각")
CALENDAR = re.compile(
    r"^(year|yr|month|mdate|day|week|weekday|day of \w+|hour|hr|time|date|[년연]도?|월|일|시|요일)$"
)
MINUTES = re.compile(r"^(minutes?|min|mi|분)$")


@dataclass(frozen=True, eq=False)
class Dates:
    """For each row, NaN where unknown: the day's ordinal, and any minute and offset written with it."""

    days: Floats
    minutes: Floats
    offsets: Floats
    monthly: bool = False
    ranges: bool = False
    labels: Sequence[str] | None = None  # the days' names, where they are not dates

    def note_gaps(self, ordinals: np.ndarray, account: Account) -> None:
        """Say how many days the rows pass over, if they otherwise run from day to day."""
        gaps = np.diff(ordinals)
        if self.labels is None and len(gaps) and np.median(gaps) == 1 < gaps.max():
            first = self.name(int(ordinals[:-1][gaps > 1][0]) + 1)
            account.notes.append(say("hours.absent_days", count=int((gaps - 1).sum()), first=first))

    def name(self, day: int) -> str:
        if self.labels is not None:
            return self.labels[day] if 0 <= day < len(self.labels) else "?"
        return date.fromordinal(day).isoformat()[: 7 if self.monthly else 10]


def date_columns(table: Table, places: Sequence[int]) -> list[int]:
    """The columns of dates or timestamps, leaving aside those that only say when the file was made."""
    found = [place for place in places if table.share(place, _reader(table, place)) > 0.5]
    # A count or a station's number can look like 202403, so bare digits need a title or to be all alike.
    found = [
        place
        for place in found
        if table.is_called(place, DATE)
        or table.share(place, is_number) < 0.5
        or (not table.is_called(place, IDENTIFIER) and table.share(place, read_moment) > 0.95)
    ]
    return [place for place in found if not table.is_called(place, BOOKKEEPING)] or found


def part_columns(table: Table, places: Sequence[int]) -> list[int]:
    """The columns of the year, the month and (if there is one) the day; or none."""
    tests = (
        lambda text: from_parts(text, "1", "1"),
        lambda text: from_parts("2000", text, "1"),
        lambda text: from_parts("2000", "1", text),
    )
    found = []
    for name, test in zip(PARTS, tests, strict=True):
        matching = [p for p in places if table.is_called(p, name) and table.share(p, test) > 0.5]
        if not matching:
            break
        found.append(matching[0])
    return found if len(found) > 1 else []


def has_clock(table: Table, place: int) -> bool:
    """Whether a column's timestamps fall at three or more times of day."""
    seen, read = set(), _reader(table, place)
    texts = table.body[place].cat.categories
    for text in [*texts[:2000], *texts[2000 :: max(len(texts) // 2000, 1)]]:
        if (moment := read(text)) and moment.clock:
            seen.add(moment.clock.start // HOUR)
        if len(seen) >= 3:
            return True
    return False


def hour_columns(table: Table, places: Sequence[int]) -> list[int]:
    """Columns of clock times, or of numbers from 0 to 24 under a title that says they are hours."""
    found = []
    for place in places:
        called = table.is_called(place, HOURS)
        if called or table.share(place, lambda text: kind(text) == "time") > 0.5:
            minutes, _ = read_hours(table, place)
            known = minutes[~np.isnan(minutes)]
            if len(known) > 0.8 * (table.body[place] != "").sum() and len(np.unique(known // HOUR)) >= 3:
                found.append(place)
    return [place for place in found if table.is_called(place, HOURS)] or found


def only_one(table: Table, places: list[int], flag: str) -> int:
    """The one column among these, or the start of a start and an end; otherwise ask."""
    starts = [place for place in places if table.is_called(place, START)]
    places = starts or [place for place in places if not table.is_called(place, END)] or places
    first = table.body[places[0]].astype(object) if len(places) > 1 else None
    if all(table.body[place].astype(object).equals(first) for place in places[1:]):
        return places[0]
    names = [table.name(place) for place in places]
    message = say("hours.which_time", file=table.file, flag=flag, columns=listing(names))
    raise Question(message, [(flag, name) for name in names])


def read_hours(table: Table, place: int) -> tuple[Floats, bool]:
    """Each row's minute of the day, and whether the cells are ranges, which say where they start."""
    texts = list(table.body[place].cat.categories)
    clocks: dict[str, Clock] = {}
    for text, clock in zip(texts, read_clocks(texts), strict=True):
        if (clock is None or clock.rest) and (moment := read_moment(text)):
            clock = moment.clock  # a time on a dummy date, as databases export it
        if clock and not clock.rest and (clock.end or 0) - clock.start < DAY / 2:
            clocks[text] = clock
    minutes = each(table.body[place], lambda text: clocks[text].start if text in clocks else np.nan, float)
    return minutes, sum(clock.end is not None for clock in clocks.values()) > len(clocks) / 2


def read_dates(table: Table, places: Sequence[int], options: Options, account: Account) -> Dates:
    """From one column, or from those of the year, month and day."""
    nothing = np.full(len(table.body), np.nan)
    if len(places) > 1:
        codes, parts = pd.MultiIndex.from_frame(table.body[list(places)]).factorize()
        dates = [from_parts(*(*part, "1")[:3]) for part in parts]
        days = np.array([day.toordinal() if day else np.nan for day in dates])[codes]
        return Dates(days, nothing, nothing, monthly=len(places) == 2)

    column, read = table.body[places[0]], _reader(table, places[0])
    # The categories are those of the whole file, whichever rows were selected.
    moments = {text: m for text in column.cat.categories if (m := read(text))}
    if options.date and table.share(places[0], moments.get) <= 0.5:
        codes, names = pd.factorize(column)
        return Dates(np.where(column == "", np.nan, codes), nothing, nothing, labels=list(names))
    settled = settle_order(moments, table.label(places[0]), options.first, account.notes)

    def numbers(text: str) -> tuple[float, float, float]:
        if text not in moments:
            return np.nan, np.nan, np.nan
        _, clock, offset, _ = moments[text]
        return (
            settled[text].toordinal(),
            clock.start if clock else np.nan,
            np.nan if offset is None else offset,
        )

    days, minutes, offsets = each(column, numbers, float).reshape(-1, 3).T
    monthly = all(moment.monthly for moment in moments.values())
    ranges = any(moment.clock and moment.clock.end for moment in moments.values())
    return Dates(days, minutes, offsets, monthly, ranges)


def local_times(dates: Dates, table: Table, options: Options, account: Account) -> Dates:
    """Clocks are taken as written, unless a time zone is asked for."""
    known = ~np.isnan(dates.offsets)
    if options.timezone is None:
        offsets = dates.offsets[known]
        if len(offsets) and np.ptp(offsets) > HOUR:
            rows = table.body.index[[np.nanargmin(dates.offsets), np.nanargmax(dates.offsets)]]
            raise ValueError(say("hours.mixed_zones", file=table.file, one=min(rows), other=max(rows)))
        if len(offsets) and not offsets.any():
            account.notes.append(say("hours.utc"))
        elif len(offsets):
            offset = ("+" if offsets[0] >= 0 else "−") + clock_text(int(abs(offsets[0])))
            account.notes.append(say("hours.as_written", offset=offset))
        return dates
    try:
        zone = ZoneInfo(options.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(say("hours.unknown_zone", zone=options.timezone)) from None
    if not known.any() or not known[~np.isnan(dates.days)].all():
        raise ValueError(say("hours.no_offsets", file=table.file))

    epoch = date(1970, 1, 1).toordinal()
    utc = (dates.days - epoch) * DAY + dates.minutes - dates.offsets
    clocks = pd.to_datetime(utc * 60, unit="s", utc=True).tz_convert(zone).tz_localize(None)
    local = ((clocks - pd.Timestamp(0)) / pd.Timedelta(minutes=1)).to_numpy()
    return Dates(local // DAY + epoch, local % DAY, local - utc, ranges=dates.ranges)


def _reader(table: Table, place: int) -> Callable[[str], Moment | None]:
    return partial(read_moment, serial=table.is_called(place, SERIAL))
