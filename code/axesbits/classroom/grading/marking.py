"""Run the class's notebooks side by side, and judge what comes back, in this process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace

from axesbits.classroom.answers import LONGEST_TEXT, Plain
from axesbits.classroom.assigning.record import Entry, Record
from axesbits.classroom.grading.kernel import Limits
from axesbits.classroom.grading.plan import Place, plan
from axesbits.classroom.grading.runner import Mishap, Run, UngradableError, run_plan
from axesbits.classroom.grading.submissions import Submission, Submissions
from axesbits.classroom.model import Part
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Verdict


@dataclass(frozen=True)
class Result:
    """`status` is "graded", "missing" or the key of a reason. Only the graded have verdicts."""

    entry: Entry
    status: str
    files: list[Submission]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, float | str] = field(default_factory=dict)  # single numbers and text, to quote back
    mishaps: list[Mishap] = field(default_factory=list)

    @property
    def graded(self) -> bool:
        return self.status == "graded"

    @property
    def total(self) -> float | None:
        return _sum([verdict.marks for verdict in self.verdicts.values()]) if self.graded else None

    def marks(self, *parts: Part) -> float | None:
        names = [question.name for part in parts for question in part.questions]
        return _sum([self.verdicts[name].marks for name in names]) if self.graded else None


def parts_of(record: Record) -> dict[Place, Part]:
    return {(number, part.letter): part for number in record.problems for part in problem(number).parts}


def worth(record: Record, *parts: Part) -> float:
    """The marks of some parts, or of the whole assignment, as they were when it was set."""
    names = [question.name for part in parts for question in part.questions] if parts else record.marks
    return _sum([record.marks.get(name, 0) for name in names])


def mark_class(
    record: Record, handed_in: Submissions, limits: Limits, jobs: int, done: Callable[[Result], object]
) -> list[Result]:
    """A result for each student, in the record's order. `done` hears of each as it is finished."""

    async def one(entry: Entry, turns: asyncio.Semaphore) -> Result:
        async with turns:
            result = await _mark(record, entry, handed_in, limits)
        done(result)
        return result

    async def everyone() -> list[Result]:
        turns = asyncio.Semaphore(jobs)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(one(entry, turns)) for entry in record.students]
        return [task.result() for task in tasks]

    # The loop has a thread to itself: the caller may be in one already, and Ctrl-C must not skip clean-up.
    loop = asyncio.new_event_loop()
    work = loop.create_task(everyone())
    with closing(loop), ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(loop.run_until_complete, work).result()
        except ExceptionGroup as errors:  # the machine's trouble, such as a full disk, and not a student's
            raise errors.exceptions[0] from None
        finally:
            loop.call_soon_threadsafe(work.cancel)


async def _mark(record: Record, entry: Entry, handed_in: Submissions, limits: Limits) -> Result:
    files, chosen = handed_in.owned.get(entry.id, []), handed_in.choose(entry.id)
    if isinstance(chosen, str):
        return Result(entry, chosen, files)
    try:
        steps = await asyncio.to_thread(plan, chosen.cells, record, entry)
        if not any(step.place and not step.question for step in steps) and not chosen.issued_to:
            return Result(entry, "other_assignment", files)
        run = await run_plan(steps, entry, limits)
    except UngradableError as error:
        return Result(entry, error.args[0], files)
    verdicts = await asyncio.to_thread(_judge, record, entry, run)
    quoted = {name: _quote(answer) for name, answer in run.answers.items() if isinstance(answer, float | str)}
    return Result(entry, "graded", files, verdicts, quoted, run.mishaps)


def _judge(record: Record, entry: Entry, run: Run) -> dict[str, Verdict]:
    verdicts = {}
    for variant in map(entry.variant, record.problems):
        for name in variant.problem.questions:
            verdict = variant.judge(name, run.answers.get(name))
            verdicts[name] = replace(verdict, marks=record.marks.get(name, 0) * (verdict.status == "right"))
    return verdicts


def _quote(answer: Plain) -> float | str:
    return answer[:LONGEST_TEXT] if isinstance(answer, str) else answer


def _sum(marks: list[float]) -> float:
    """7 rather than 7.0, and 0.3 rather than 0.30000000000000004."""
    total = round(float(sum(marks)), 6)
    return int(total) if total.is_integer() else total
