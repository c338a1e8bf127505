"""Grading 30 and 300 students, against running the same notebooks bare with nbclient."""

import contextlib
import io
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

import nbformat
from joblib import cpu_count
from nbclient import NotebookClient

from axesbits.classroom.grading.kernel import ENVIRONMENT
from axesbits.commands.main import main

PROBLEMS = "1,8"  # one from each chapter


def run(small: int = 30, large: int = 300, problems: str = PROBLEMS) -> None:
    """Both sides run as many notebooks at a time as there are cores, with one thread each."""
    jobs = cpu_count()
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, ENVIRONMENT):
        folders = {count: Path(scratch, str(count)) for count in (small, large)}
        for count, folder in folders.items():
            _command(
                "assign", "--count", count, "--problems", problems, "--secret", "benchmark", "--out", folder
            )
        bare = _bare_seconds(sorted(folders[small].glob("teacher/solutions/*.ipynb")), jobs) / small
        print(f"Grading problems {problems}, {jobs} at a time. Bare nbclient: {bare:.2f} s a notebook")
        seconds = {}
        for count, folder in folders.items():
            seconds[count] = _grading_seconds(folder, jobs)
            each = seconds[count] / count
            print(
                f"  {count} students: {seconds[count]:.0f} s, {each:.2f} s each, {each / bare:.2f} times bare"
            )
        print(
            f"  {large / small:g} times the students took {seconds[large] / seconds[small]:.1f} times as long"
        )


def _grading_seconds(folder: Path, jobs: int) -> float:
    start = time.perf_counter()
    _command("grade", folder, folder / "teacher/solutions", "--out", folder / "results", "--jobs", jobs)
    seconds = time.perf_counter() - start
    rows = [
        line.split(",") for line in (folder / "results/gradebook.csv").read_text("utf-8").splitlines()[1:]
    ]
    assert all(total == most for _, _, _, total, most, *_ in rows), "a solved notebook lost marks"
    return seconds


def _bare_seconds(paths: list[Path], jobs: int) -> float:
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(_run_bare, paths[:jobs]))  # so that neither side pays for imports or a cold disk
        start = time.perf_counter()
        list(pool.map(_run_bare, paths))
        return time.perf_counter() - start


def _run_bare(path: Path) -> None:
    """The kernel is ended at once, as the grader's is."""
    client = NotebookClient(nbformat.read(path, as_version=4), shutdown_kernel="immediate")
    client.execute(stderr=subprocess.DEVNULL)


def _command(*words: object) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        status = main(list(map(str, words)))
    assert status == 0, errors.getvalue()
