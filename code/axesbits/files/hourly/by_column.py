"""The layout with a column per hour. A row is a day, or a month, or one of many places on the same day."""

import numpy as np
import pandas as pd

from axesbits._arrays import Floats
from axesbits.files.choices import listing, shortened
from axesbits.files.clocks import HOUR
from axesbits.files.headers import IDENTIFIER, Table
from axesbits.files.hourly import selecting, timing
from axesbits.files.hourly.counts import Account, HourlyCounts
from axesbits.files.hourly.hour_headers import HourHeader, choose_kind, in_order
from axesbits.files.hourly.options import Options
from axesbits.files.hourly.time_columns import date_columns, naming_columns, part_columns
from axesbits.files.numerals import is_number
from axesbits.files.totals import labelled_totals, unlabelled_total
from axesbits.words import say


def read(header: HourHeader, options: Options, account: Account) -> HourlyCounts:
    """Every row asked for, with NaN for each hour that it does not count."""
    table, labels = header.table, header.labels
    if options.timezone:
        raise ValueError(say("hours.no_offsets", file=table.file))
    kind = choose_kind(header, options)
    starts = in_order(table, header.kinds[kind], options, account)
    places = list(starts)
    table = selecting.fill_merged(table, [place for place in labels if place < min(places)], account)
    if options.date:
        dated = [table.find(options.date, "--date", labels)]
    else:
        dated, parts = date_columns(table, labels), part_columns(table, labels)
        dated = [max(dated, key=lambda place: table.body[place].nunique())] if dated else []
        dated = parts if len(parts) == 3 else dated or parts or naming_columns(table, labels)
    _note_strays(table, [place for place in labels if place not in dated], places, account)
    table, fixed = selecting.select(table, options, labels, account)

    dates = timing.read_dates(table, dated, options, account) if dated else None
    days = dates.days if dates else np.zeros(len(table.body))
    values = selecting.read_counts(table, places, options, account)
    keep = _data_rows(table, [p for p in labels if p not in fixed], dated, places, days, values, account)
    table, values, days = table.keeping(keep), values[keep], days[keep].astype(np.intp)
    selecting.mark_missing(table, places, values, options, account)

    others = [place for place in labels if place not in dated]
    if dates and len(np.unique(days)) > 1 and options.repeats != "keep":
        ordinals, values = _one_per_date(table, others, dates, days, values, options, account)
        names = [dates.name(ordinal) for ordinal in ordinals]
    else:
        copies = table.body.duplicated().to_numpy() & bool(labels) & (options.repeats != "keep")
        copies &= bool(dates) or len(table.body[labels].drop_duplicates()) > len(copies) / 2
        account.repeats = int(copies.sum())
        table, values = table.keeping(~copies), values[~copies]
        names = _row_names(table, dated, others, account)

    clock = np.array(list(starts.values())) // HOUR % 24
    firsts = np.flatnonzero(np.diff(clock, prepend=-1))
    if len(firsts) < len(clock):
        values = np.add.reduceat(values, firsts, axis=1)
    return HourlyCounts(
        table.file, "column_per_hour", kind or None, values, clock[firsts].tolist(), names, account
    )


def _note_strays(table: Table, labels: list[int], places: list[int], account: Account) -> None:
    """A column of numbers among or beside the hours may be an hour with a mistyped title."""
    strays = [
        table.label(place)
        for place in labels
        if min(places) - 1 <= place <= max(places) + 1
        and not table.is_called(place, IDENTIFIER)
        and table.share(place, is_number) > 0.5
    ]
    if strays:
        account.notes.append(say("hours.not_hours", columns=listing(strays, 10)))


def _data_rows(
    table: Table,
    labels: list[int],
    dated: list[int],
    places: list[int],
    days: Floats,
    values: Floats,
    account: Account,
) -> np.ndarray:
    """Set aside totals, footnotes, and rows with no date in a table that has dates."""
    undated, no_counts = np.isnan(days), np.isnan(values).all(axis=1)
    totals = labelled_totals(table, labels, undated if dated else None)
    rest = np.flatnonzero(~totals & ~no_counts)
    if (total := unlabelled_total(values if len(rest) == len(values) else values[rest])) is not None:
        totals[rest[total]] = True
    blank = (table.body[places] == "").all(axis=1).to_numpy()
    text = no_counts & (undated if dated else blank)

    keep = np.ones(len(days), dtype=bool)
    for reason, found in (("totals", totals), ("text", text), ("empty", blank), ("undated", undated)):
        account.leave_out(reason, table.body.index[keep & found])
        keep &= ~found
    for row in account.left_out.get("undated", [])[:1]:
        example = shortened(" ".join(table.body.loc[row, dated]))
        account.notes.append(say("hours.undated_example", row=row, text=example))
    return keep


def _one_per_date(
    table: Table,
    others: list[int],
    dates: timing.Dates,
    days: np.ndarray,
    values: Floats,
    options: Options,
    account: Account,
) -> tuple[list[int], Floats]:
    ordinals, day, rows = np.unique(days, return_inverse=True, return_counts=True)
    dates.note_gaps(ordinals, account)
    if options.repeats == "sum":
        selecting.note_sum(table, len(days) - len(ordinals), account)
        return ordinals.tolist(), np.column_stack([np.bincount(day, column) for column in values.T])

    by_date = pd.DataFrame(values, copy=False).groupby(day)
    high = by_date.max().to_numpy()
    unequal = high > by_date.min().to_numpy()
    differ = unequal.any(axis=1)
    if differ.any() and options.repeats is None:
        number = int(differ.argmax())
        group = np.flatnonzero(day == number)
        counts = values[group, unequal[number].argmax()]
        known = np.flatnonzero(~np.isnan(counts))
        pair = group[[known[0], known[counts[known] != counts[known[0]]][0]]]
        when = dates.name(int(ordinals[number]))
        raise selecting.conflict(table, day, pair.tolist(), others, when, say("hours.keep_rows"))
    account.leave_out("conflicting", [dates.name(int(ordinal)) for ordinal in ordinals[differ]])
    account.repeats = int((rows - 1)[~differ].sum())
    return ordinals[~differ].tolist(), high[~differ]


def _row_names(table: Table, dated: list[int], others: list[int], account: Account) -> list[str]:
    """Name each row by the labels that vary, or else by its number."""
    varied = [place for place in (*dated, *others) if table.body[place].nunique() > 1]
    naming = [place for place in varied if place in dated or table.share(place, is_number) < 0.5][:4]
    if not naming:
        return [say("hours.row", row=row) for row in table.body.index]
    account.notes.append(say("hours.rows_are", columns=listing(map(table.label, naming))))
    return list(map(" ".join, zip(*(table.body[place].tolist() for place in naming), strict=True)))
