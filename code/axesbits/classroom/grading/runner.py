"""Run one student's plan to its end, whatever goes wrong, and bring back the answers as plain data."""

import asyncio
import json
import tempfile
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from axesbits.classroom.answers import Plain
from axesbits.classroom.assigning.record import Entry
from axesbits.classroom.grading import inside
from axesbits.classroom.grading.kernel import STARTUP_SECONDS, Fault, Kernel, Limits
from axesbits.classroom.grading.plan import Instruction, Place
from axesbits.classroom.grading.room import NO_ROOM, WORK, machine_is_short

INSIDE = f"__import__('importlib').import_module({inside.__name__!r})"
MOST_RESTARTS = 20
MOST_SUSPECTS = 4  # tried one by one, among the steps that left something running
LARGEST_JOURNAL = 50_000_000  # bytes

Line = dict[str, Any]
Attempt = Callable[[list[Instruction]], Awaitable[tuple[list[Line], Fault | None]]]


@dataclass(frozen=True)
class Mishap:
    place: Place | None
    code: str
    fault: Fault


@dataclass
class Run:
    answers: dict[str, Plain] = field(default_factory=dict)
    mishaps: list[Mishap] = field(default_factory=list)
    givens_changed: bool = False  # some part began with other givens than the record's

    @property
    def machine_failed(self) -> bool:
        return any(each.fault.kind == "machine" for each in self.mishaps)


class UngradableError(Exception):
    """Its one argument is the student's status."""


async def run_plan(
    steps: list[Instruction], entry: Entry, limits: Limits, modules: Mapping[str, bytes] | None = None
) -> Run:
    """When a step costs the kernel, strike it out and begin again, with a new kernel and an empty folder.

    `modules` are files to put beside the notebook, by name.
    """
    attempt = partial(_attempt, entry=entry, limits=limits, modules=modules or {})
    steps, run, forgiven = list(steps), Run(), set()
    for _ in range(MOST_RESTARTS + 1):
        journal, fault = await attempt(steps)
        if len(journal) >= len(steps):
            break
        fault, running = fault or Fault("crash"), steps[len(journal)]
        if fault.kind == "killed" and running not in forgiven:  # it is the step's doing only if it recurs
            forgiven.add(running)
            continue
        for index in await _culprits(steps, journal, fault, attempt):
            culprit = steps.pop(index)
            run.mishaps.append(
                Mishap(culprit.place, culprit.source, Fault("crash") if fault.kind == "killed" else fault)
            )
    else:
        raise UngradableError("machine_fault" if run.machine_failed else "too_many_restarts")

    for step, line in zip(steps, journal, strict=False):
        run.givens_changed |= bool(line.get("givens_changed"))
        error, answer = str(line.get("error", ""))[: inside.LONGEST_MESSAGE], line.get("answer")
        if NO_ROOM.match(error or (str(answer.get("error")) if isinstance(answer, dict) else "")):
            run.mishaps.append(Mishap(step.place, step.source, Fault("machine")))
        elif error:
            kind = "input" if error.startswith("StdinNotImplementedError") else "error"
            run.mishaps.append(Mishap(step.place, step.source, Fault(kind, error)))
        elif step.question:
            run.answers[step.question] = answer
    return run


async def _culprits(
    steps: list[Instruction], journal: list[Line], fault: Fault, attempt: Attempt
) -> list[int]:
    """The step that was running, unless it is well without the threads and processes that others had left.

    The indices are in falling order.
    """
    running = len(journal)
    suspects = [index for index, line in enumerate(journal) if line.get("background")][::-1]
    if not suspects or fault.kind == "machine":
        return [running]

    def without(indices: list[int]) -> list[Instruction]:
        return [Instruction("", None) if index in indices else step for index, step in enumerate(steps)]

    trial, _ = await attempt(without(suspects))
    if len(trial) <= running or "error" in trial[running]:
        return [running]
    for suspect in suspects[:MOST_SUSPECTS] if len(suspects) > 1 else []:
        if len((await attempt(without([suspect])))[0]) >= len(trial):
            return [suspect]
    return suspects


async def _attempt(
    steps: list[Instruction], entry: Entry, limits: Limits, modules: Mapping[str, bytes]
) -> tuple[list[Line], Fault | None]:
    """The journal of one kernel's life, and what cut it short."""
    try:
        folder = tempfile.TemporaryDirectory(prefix="axesbits-", ignore_cleanup_errors=True)
        try:
            if machine_is_short(scratch := Path(folder.name)):
                raise UngradableError("machine_fault")
            return await _in_kernel(scratch, steps, entry, limits, modules)
        finally:
            await asyncio.to_thread(folder.cleanup)  # many files would hold up the watch on other kernels
    except OSError:  # in the grader's own work, so not the notebook's
        raise UngradableError("machine_fault") from None


async def _in_kernel(
    scratch: Path, steps: list[Instruction], entry: Entry, limits: Limits, modules: Mapping[str, bytes]
) -> tuple[list[Line], Fault | None]:
    kernel, journal = Kernel(scratch, limits), scratch / inside.JOURNAL
    listed = list(map(astuple, steps))
    plan = {
        "parameters": entry.parameters,
        "megabytes": limits.megabytes,
        "disk": limits.disk,
        "steps": listed,
    }
    (scratch / inside.STEPS).write_text(json.dumps(plan), encoding="utf-8")
    journal.touch()
    try:
        if not await kernel.start() or await kernel.run(f"{INSIDE}.prepare(get_ipython())", STARTUP_SECONDS):
            raise UngradableError("no_kernel")
        _place(modules, scratch / WORK)
        fault = await kernel.run(f"{INSIDE}.work(globals(), {str(scratch)!r})", limits.seconds, pulse=journal)
    finally:
        await kernel.stop()
    return _read(journal), fault


def _place(modules: Mapping[str, bytes], folder: Path) -> None:
    """Only names that `import` could reach are written, so none leads out of the folder."""
    for name, source in modules.items():
        if len(name.encode()) < 200 and all(map(str.isidentifier, name.removesuffix(".py").split("/"))):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(source)


def _read(journal: Path) -> list[Line]:
    """The lines up to the first that is cut short or is not ours."""
    lines = []
    with suppress(OSError, ValueError, TypeError, RecursionError), journal.open("rb") as file:
        for line in file.read(LARGEST_JOURNAL).splitlines():
            lines.append(dict(json.loads(line)))
    return lines
