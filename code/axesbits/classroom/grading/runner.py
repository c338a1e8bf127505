"""Run one student's plan to its end, whatever goes wrong, and bring back the answers as plain data."""

import json
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from axesbits.classroom.answers import Plain
from axesbits.classroom.assigning.record import Entry
from axesbits.classroom.grading import inside
from axesbits.classroom.grading.kernel import STARTUP_SECONDS, Fault, Kernel, Limits
from axesbits.classroom.grading.plan import Instruction, Place

INSIDE = f"__import__('importlib').import_module({inside.__name__!r})"
MOST_RESTARTS = 20
LARGEST_JOURNAL = 50_000_000  # bytes


@dataclass(frozen=True)
class Mishap:
    place: Place | None
    code: str
    fault: Fault


@dataclass
class Run:
    answers: dict[str, Plain] = field(default_factory=dict)
    mishaps: list[Mishap] = field(default_factory=list)


class UngradableError(Exception):
    """Its one argument is the student's status."""


async def run_plan(steps: list[Instruction], entry: Entry, limits: Limits) -> Run:
    """When a step costs the kernel, strike it out and begin again, with a new kernel and an empty folder."""
    steps, run = list(steps), Run()
    for _ in range(MOST_RESTARTS + 1):
        journal, fault = await _attempt(steps, entry, limits)
        if len(journal) >= len(steps):
            break
        culprit = steps.pop(len(journal))
        run.mishaps.append(Mishap(culprit.place, culprit.source, fault or Fault("crash")))
    else:
        raise UngradableError("too_many_restarts")

    for step, line in zip(steps, journal, strict=False):
        if error := str(line.get("error", ""))[: inside.LONGEST_MESSAGE]:
            kind = "input" if error.startswith("StdinNotImplementedError") else "error"
            run.mishaps.append(Mishap(step.place, step.source, Fault(kind, error)))
        elif step.question:
            run.answers[step.question] = line.get("answer")
    return run


async def _attempt(
    steps: list[Instruction], entry: Entry, limits: Limits
) -> tuple[list[dict[str, Any]], Fault | None]:
    """The journal of one kernel's life, and what cut it short."""
    with tempfile.TemporaryDirectory(prefix="axesbits-", ignore_cleanup_errors=True) as scratch:
        kernel, journal = Kernel(Path(scratch), limits), Path(scratch, inside.JOURNAL)
        listed = [(step.source, step.place and step.place[0], step.question) for step in steps]
        plan = json.dumps({"parameters": entry.parameters, "megabytes": limits.megabytes, "steps": listed})
        Path(scratch, inside.STEPS).write_text(plan, encoding="utf-8")
        journal.touch()
        try:
            if not await kernel.start() or await kernel.run(
                f"{INSIDE}.prepare(get_ipython())", STARTUP_SECONDS
            ):
                raise UngradableError("no_kernel")
            fault = await kernel.run(f"{INSIDE}.work(globals(), {scratch!r})", limits.seconds, pulse=journal)
        finally:
            await kernel.stop()
        return _read(journal), fault


def _read(journal: Path) -> list[dict[str, Any]]:
    """The lines up to the first that is cut short or is not ours."""
    lines = []
    with suppress(OSError, ValueError, TypeError, RecursionError), journal.open("rb") as file:
        for line in file.read(LARGEST_JOURNAL).splitlines():
            lines.append(dict(json.loads(line)))
    return lines
