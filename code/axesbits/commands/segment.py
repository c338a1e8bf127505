"""Cluster the points in a CSV or xlsx file, a row each, by pairwise merging, and give the labels and the bits
for points, axes and labels. Without --eps, try a range of tolerances, show the staircase, and cluster in the
middle of its widest step. Time grows as the square of the number of points; the limit is 50,000.
"""

import argparse
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from axesbits._arrays import positive
from axesbits.commands.flags import add_point_flags, point_keywords
from axesbits.commands.outputs import add_output_flags, check_plot, print_json, save_plot
from axesbits.files.points import Points, read_points
from axesbits.files.reports import form_notes, segment_report
from axesbits.segmentation import Progress, Segmentation, segment
from axesbits.staircase import Staircase, staircase
from axesbits.words import say

QUIET_SECONDS = 3  # a run shorter than this shows no progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV or xlsx file")
    parser.add_argument("--eps", type=float, metavar="E", help="the tolerance ε, in the units of the points")
    parser.add_argument(
        "--centred",
        "--centered",
        action="store_true",
        help="for clusters away from the origin: code each around its mean, "
        "and add (d/2)·log₂(1 + |mean|²/ε²) bits",
    )
    add_point_flags(parser)
    add_output_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    eps, centred, stairs = arguments.eps, arguments.centred, None
    if eps is not None:
        positive(eps, "--eps")
    check_plot(arguments.plot)
    points = read_points(arguments.file, **point_keywords(arguments))
    with _progress() as progress:
        if eps is None:
            stairs = staircase(points.values, centred=centred, progress=progress)
            eps = stairs.widest_step().eps
            result = stairs.segmentations[stairs.tolerances.index(eps)]
        else:
            result = segment(points.values, eps, centred=centred, progress=progress)

    if arguments.plot:
        from axesbits.files.pictures import segment_picture  # matplotlib is slow to load

        save_plot(segment_picture(points, result, eps, centred=centred, stairs=stairs), arguments.plot, 3)
    if arguments.json:
        print_json(_as_json(points, result, eps, centred, stairs))
    else:
        print(segment_report(points, result, eps, centred=centred, stairs=stairs))
        print(f"\n{say('your_data.points.labels')}\n{textwrap.fill(' '.join(map(str, result.labels)), 100)}")


@contextmanager
def _progress() -> Iterator[Progress]:
    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(
        desc=say("your_data.points.merging"), bar_format=shape, delay=QUIET_SECONDS, mininterval=1
    ) as bar:

        def advance(done: int, most: int) -> None:
            bar.total = most
            bar.update(done - bar.n)

        yield advance


def _as_json(
    points: Points, result: Segmentation, eps: float, centred: bool, stairs: Staircase | None
) -> dict[str, object]:
    found: dict[str, object] = {
        "rows": len(points.values),
        "dropped": sum(map(len, points.left_out.values())),
        "dropped_reasons": {reason: len(rows) for reason, rows in points.left_out.items()},
        "columns": points.columns,
        "unused_columns": points.unused,
        "eps": eps,
        "centred": centred,
        "clusters": result.count,
        "sizes": result.sizes,
        "bits": asdict(result.code_length) | {"total": result.code_length.total},
    }
    if stairs:
        step = stairs.widest_step()
        pairs = zip(stairs.tolerances, stairs.counts, strict=True)
        found["staircase"] = [{"eps": tolerance, "clusters": count} for tolerance, count in pairs]
        found["widest_step"] = {"clusters": step.count, "low": step.low, "high": step.high, "eps": step.eps}
    return found | {
        "labels": result.labels.tolist(),
        "file_rows": points.rows,
        "left_out": {reason: rows for reason, rows in points.left_out.items() if rows},
        "notes": points.notes + form_notes(points, centred),
    }
