"""Small made-up files of hourly counts, and the days that they must be read as."""

import csv
from datetime import datetime, timedelta

import numpy as np
import openpyxl

DAYS = np.random.default_rng(0).integers(10, 900, (14, 24))
DAYS[:, 18] += 2000
DATES = [datetime(2024, 3, 1) + timedelta(days=day) for day in range(len(DAYS))]
NAMES = [f"{date:%Y-%m-%d}" for date in DATES]
CLOCKS = [f"{hour:02}:00" for hour in range(24)]


def readings(days=DAYS):
    """Each hour's moment and count."""
    return [(DATES[day] + timedelta(hours=hour), int(count)) for (day, hour), count in np.ndenumerate(days)]


def row_per_hour():
    return [["time", "count"], *([f"{moment:%Y-%m-%d %H:%M}", count] for moment, count in readings())]


def column_per_hour(titles=CLOCKS, days=DAYS):
    return [["date", *titles], *([name, *day] for name, day in zip(NAMES, days.tolist(), strict=False))]


def save(path, rows, encoding="utf-8", **dialect):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
    return path


ODD_STOP = "<img src=x onerror=alert(1)> it's"
TWO_STOPS = [
    ["time", "stop", "n"],
    *([t, stop, n + extra] for t, n in readings() for extra, stop in enumerate([ODD_STOP, "B"])),
]
