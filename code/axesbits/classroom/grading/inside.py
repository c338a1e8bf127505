"""The grader's few lines in a student's kernel. They run steps and report, and know no answer."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from axesbits.classroom.model import Variant
from axesbits.classroom.problems import problem

STEPS, JOURNAL = "steps.json", "journal.jsonl"  # in the scratch folder
LARGEST_FILE = 200_000_000  # bytes that a notebook may write to one file
LONGEST_MESSAGE = 300


def prepare(shell: Any) -> None:
    """Send all output nowhere, and make `exit()` an error like any other."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    shell.display_pub.publish = lambda *_, **__: None
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ask_exit = sys.exit
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.setrlimit(resource.RLIMIT_FSIZE, (min(LARGEST_FILE, most % 2**64), most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def work(namespace: dict[str, Any], scratch: str) -> None:
    """Add a line to the journal as each step ends, so that the first step with no line is the one that hung.

    A message for each step would cost more than most steps do.
    """
    plan = json.loads(Path(scratch, STEPS).read_bytes())
    variant = cache(lambda number: Variant(problem(number), plan["parameters"][str(number)]))
    this, limit = psutil.Process(), plan["megabytes"] * 1e6
    with Path(scratch, JOURNAL).open("a", encoding="utf-8", buffering=1) as journal:
        for source, number, question in plan["steps"]:
            line, before = {}, this.memory_info().rss
            try:
                if question:
                    line["answer"] = variant(number).collect(question, namespace)
                else:
                    exec(compile(source, "notebook", "exec"), namespace)
            except BaseException as error:
                line["error"] = _describe(error)
            # A step that all but fills the memory takes the blame, and not a later one that tips it over.
            if this.memory_info().rss > max(0.9 * limit, before + 0.05 * limit):
                raise MemoryError
            journal.write(json.dumps(line) + "\n")


def _describe(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message}"[:LONGEST_MESSAGE].removesuffix(": ")
