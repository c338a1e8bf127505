"""Run and mark the notebooks that students handed in, and write a gradebook, feedback and a class page.

Grading runs students' code with your own permissions: it can read, change and send whatever you can.
The limits below catch accidents and are no sandbox, so use a spare account or a virtual machine.
Students can read the library, reference answers included.
"""

import math
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil
from joblib import cpu_count
from tqdm import tqdm

from axesbits.classroom.assigning.record import read_record
from axesbits.classroom.grading.kernel import Limits
from axesbits.classroom.grading.marking import Result, mark_class
from axesbits.classroom.grading.pages import borrowed, repeated
from axesbits.classroom.grading.results import refuse_to_overwrite, status_text, write_results
from axesbits.classroom.grading.submissions import Submission, sort_out
from axesbits.classroom.grading.uploads import uploads

LEAST_MEMORY = 300  # MB: a kernel with NumPy and SciPy needs about half of this


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, metavar="DIR", help="the folder that `axesbits assign` wrote")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or zip of notebooks")
    add("--out", required=True, type=Path, metavar="RESULTS", help="the folder for the results")
    add("--force", action="store_true", help="replace earlier results in that folder")
    add(
        "--plain-ids", action="store_true", help='write 007 in gradebook.csv, not the ="007" that Excel needs'
    )
    add("--jobs", type=int, metavar="N", help="students at a time (default: as cores and memory allow)")
    add(
        "--timeout",
        type=float,
        default=Limits.seconds,
        metavar="SECONDS",
        help="for one statement (%(default)s)",
    )
    add("--memory", type=int, default=Limits.megabytes, metavar="MB", help="for one student (%(default)s)")


def run(arguments: Namespace) -> None:
    limits = Limits(arguments.timeout, arguments.memory)
    if not 0 < limits.seconds < math.inf:
        raise ValueError("--timeout must be a positive number of seconds")
    if limits.megabytes < LEAST_MEMORY:
        raise ValueError(f"--memory must be at least {LEAST_MEMORY} MB")
    if arguments.jobs is not None and arguments.jobs < 1:
        raise ValueError("--jobs must be at least 1")
    room = psutil.virtual_memory().available // (limits.megabytes * 10**6)
    jobs = arguments.jobs or max(1, min(cpu_count(), room))

    record = read_record(arguments.assignment)
    refuse_to_overwrite(arguments.out, record, arguments.force)
    ours = [arguments.out, arguments.out / "feedback", arguments.assignment, arguments.assignment / "teacher"]
    handed_in = sort_out(uploads(arguments.submissions, ours), record.students)
    if not handed_in.owned and not handed_in.strays:
        raise ValueError(f"{arguments.submissions} holds no files")

    size, finished = len(record.students), count(1)
    with tqdm(desc="Grading", total=size, unit="student", leave=False, disable=None) as bar:

        def progress(result: Result) -> None:
            bar.update()
            if bar.disable:  # not a terminal
                print(
                    f"[{next(finished)}/{size}] {result.entry.id}: {status_text(result.status)}",
                    file=sys.stderr,
                )

        with _terminating_like_ctrl_c():
            results = mark_class(record, handed_in, limits, jobs, progress)
    write_results(arguments.out, record, results, handed_in.strays, arguments.plain_ids)
    print(*_summary(results, handed_in.strays), f"Open {arguments.out / 'class.html'}", sep="\n")


@contextmanager
def _terminating_like_ctrl_c() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only that one can hear signals
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _summary(results: Sequence[Result], strays: Sequence[Submission]) -> Iterator[str]:
    graded, missing = sum(each.graded for each in results), sum(not each.files for each in results)
    yield f"{graded} graded, {missing} missing, {len(results) - graded - missing} could not be graded."
    for result in results:
        paths = ", ".join(repr(file.path) for file in result.files)
        if result.files and not result.graded:
            yield f"  {result.entry.id}: {status_text(result.status)}: {paths}"
        if repeated(result):
            yield f"  {result.entry.id}: several files with the same code, graded once: {paths}"
        if other := borrowed(result):
            yield f"  {result.entry.id}: handed in the notebook issued to {other}: {paths}"
    for file in strays:
        yield f"  unknown student: {file.path!r}" + (f" ({status_text(file.fault)})" if file.fault else "")
