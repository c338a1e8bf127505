"""Run one student's plan to its end, whatever goes wrong, and bring back the answers as plain data."""

import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from axesbits.classroom.answers import Plain
from axesbits.classroom.assigning.record import Entry
from axesbits.classroom.grading.kernel import STARTUP_SECONDS, Fault, Kernel, Limits
from axesbits.classroom.grading.plan import Place, Step
from axesbits.classroom.problems import problem

INSIDE = "__import__('importlib').import_module('axesbits.classroom.grading.inside')"
MOST_RESTARTS = 20
MOST_STEPS = 5_000
LARGEST_ANSWER = 5_000_000  # bytes of JSON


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


async def run_plan(steps: list[Step], entry: Entry, limits: Limits) -> Run:
    if len(steps) > MOST_STEPS:
        raise UngradableError("too_large")
    with tempfile.TemporaryDirectory(prefix="axesbits-", ignore_cleanup_errors=True) as scratch:
        session = _Session(Kernel(Path(scratch), limits))
        try:
            await session.begin()
            for step in steps:
                await session.take(step)
            for number, parameters in entry.parameters.items():
                for part in problem(int(number)).parts:
                    for question in part.questions:
                        await session.collect(
                            (int(number), part.letter), json.dumps(parameters), question.name
                        )
        finally:
            await session.kernel.stop()
    return session.run


class _Session:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.run = kernel, Run()
        self.survived: list[Step] = []
        self.restarts = 0

    async def begin(self) -> None:
        try:
            await self.kernel.start()
        except RuntimeError:
            raise UngradableError("no_kernel") from None
        if await self.kernel.run(f"{INSIDE}.prepare(get_ipython())", STARTUP_SECONDS):
            raise UngradableError("no_kernel")

    async def take(self, step: Step) -> None:
        fault = await self._attempt(step, step.source)
        if not (fault and fault.fatal):
            self.survived.append(step)

    async def collect(self, place: Place, parameters: str, name: str) -> None:
        """Fetch one answer. A function is called here, so this too may hang or crash."""
        file = self.kernel.scratch / f"{name}.json"
        call = f"{INSIDE}.hand_over(globals(), {place[0]}, {parameters!r}, {name!r}, {str(file)!r})"
        if await self._attempt(Step(call, place), f"{name}(…)"):
            return
        try:
            if file.stat().st_size <= LARGEST_ANSWER:
                self.run.answers[name] = json.loads(file.read_bytes())
            else:
                self.run.answers[name] = {"unreadable": "too_large"}
        except (OSError, ValueError, RecursionError):
            self.run.answers[name] = {"unreadable": "not_numbers"}

    async def _attempt(self, step: Step, shown: str) -> Fault | None:
        if fault := await self.kernel.run(step.source):
            self.run.mishaps.append(Mishap(step.place, shown, fault))
            if fault.fatal:
                await self._recover()
        return fault

    async def _recover(self) -> None:
        """In a new kernel, run again all that did the last one no harm."""
        while self.restarts < MOST_RESTARTS:
            self.restarts += 1
            await self.begin()
            for at, step in enumerate(self.survived):
                if (fault := await self.kernel.run(step.source)) and fault.fatal:
                    self.run.mishaps.append(Mishap(step.place, step.source, fault))
                    del self.survived[at]
                    break
            else:
                return
        raise UngradableError("too_many_restarts")
