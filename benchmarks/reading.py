"""Time and memory of `axesbits axes` on Seoul's yearly file and on ten times that, beside bare pandas."""

import json
import os
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

YEARLY_BYTES = 24_000_000
STATIONS = 280
HOURS = ["06시이전", *(f"{hour:02}-{hour + 1:02}시간대" for hour in range(6, 24)), "24시이후"]
BARE = "import pandas, sys; pandas.read_csv(sys.argv[1], encoding='cp949')"


def column_per_hour(path: Path, size: int) -> int:
    """Write Seoul Metro's layout until it is this large. Returns the boardings at the first station."""
    rng, total, number = np.random.default_rng(0), 0, 0
    with path.open("wb") as file:
        file.write(f"연번,수송일자,호선,역번호,역명,승하차구분,{','.join(HOURS)}\r\n".encode("cp949"))
        day = date(2014, 1, 1)
        while file.tell() < size:
            counts = rng.lognormal(6, 1.1, (2 * STATIONS, len(HOURS))).astype(int)
            total += int(counts[0].sum())
            for row, cells in enumerate(counts.tolist()):
                number += 1
                labels = f"{number},{day},{row % 16 // 2 + 1}호선,{row // 2},역{row // 2},{'승하'[row % 2]}차"
                file.write(f"{labels},{','.join(map(str, cells))}\r\n".encode("cp949"))
            day += timedelta(1)
    return total


def row_per_hour(path: Path, size: int) -> int:
    """The same for New York's layout, with a row for each of four fare classes."""
    rng, total = np.random.default_rng(0), 0
    with path.open("wb") as file:
        file.write(b"transit_timestamp,station_complex,fare_class_category,ridership\n")
        day = date(2023, 1, 1)
        while file.tell() < size:
            for hour, counts in enumerate(rng.poisson(40, (24, 4 * STATIONS))):
                total += int(counts[:4].sum())
                when = f"{day:%m/%d/%Y} {hour % 12 or 12:02}:00:00 {'AP'[hour // 12]}M"
                rows = (
                    f"{when},Station {n // 4},Fare class {n % 4},{count}\n" for n, count in enumerate(counts)
                )
                file.write("".join(rows).encode("ascii"))
            day += timedelta(1)
    return total


def measured(*arguments: str | Path) -> tuple[float, float, str]:
    """The processor seconds, peak megabytes and output of a fresh Python."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return (
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024),
        output,
    )


def run() -> None:
    one_station = ["--where", "역명=역0", "--where", "승하차구분=승차"]
    fares = ["--where", "station_complex=Station 0", "--repeats", "sum"]
    cases = [
        (column_per_hour, 1, {"one station": one_station}),
        (column_per_hour, 10, {"one station": one_station, "all rows summed": ["--repeats", "sum"]}),
        (row_per_hour, 10, {"one station": fares}),
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "counts.csv")
        for write, times, tasks in cases:
            total = write(path, times * YEARLY_BYTES)
            bare_seconds, bare_memory, _ = measured("-c", BARE, path)
            for task, flags in tasks.items():
                seconds, memory, output = measured("-m", "axesbits", "axes", path, "--json", *flags)
                assert task != "one station" or json.loads(output)["total"] == total
                print(
                    f"{write.__name__.replace('_', ' ')}, {path.stat().st_size / 1e6:.0f} MB, {task}: "
                    f"{seconds:.1f} s and {memory:,.0f} MB, {seconds / bare_seconds:.1f} and "
                    f"{memory / bare_memory:.1f} times a bare read_csv",
                    flush=True,
                )
