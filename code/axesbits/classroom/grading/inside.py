"""The grader's few lines in a student's kernel. They run steps and report, and know no answer."""

import ast
import asyncio
import inspect
import json
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from axesbits.classroom.grading.room import WORK, is_crowded, machine_is_short
from axesbits.classroom.model import Variant
from axesbits.classroom.problems import problem

STEPS, JOURNAL = "steps.json", "journal.jsonl"  # in the scratch folder
LARGEST_FILE = 200_000_000  # bytes that a notebook may write to one file
LONGEST_MESSAGE = 300
UNDERSCORES = ("_", "__", "___")
STARTS_PROCESS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "_winapi.CreateProcess"}


class LimitError(Exception):
    """The run cannot go on. Its one argument is the kind of fault."""


class Session:
    """Takes steps in a namespace. Statements run as IPython would run them: with `_`, `Out` and `await`."""

    def __init__(self, namespace: dict[str, Any], parameters: dict[str, Any]) -> None:
        self.namespace = namespace
        self._variant = cache(lambda number: Variant(problem(number), parameters[str(number)]))
        self._place = None
        self._recent = [namespace.setdefault(name, "") for name in UNDERSCORES]
        self._outputs = namespace.setdefault("Out", {})

    def take(self, source: str, place: Any, question: str, output: int) -> dict[str, Any]:
        """The journal's line for one step."""
        line: dict[str, Any] = {}
        if place and place != self._place and not question:
            self._place = place
            line["givens_changed"] = _has_changed(self.namespace.get(f"p{place[0]}"), self._variant(place[0]))
        try:
            if question:
                line["answer"] = self._variant(place[0]).collect(question, self.namespace)
            else:
                self._run(source, output)
        except BaseException as error:
            line["error"] = _describe(error)
        return line

    def _run(self, source: str, output: int) -> None:
        code = compile(source, "notebook", "eval" if output else "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        value = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            with ThreadPoolExecutor(1) as thread:  # the kernel's own loop is busy with us
                value = thread.submit(asyncio.run, value).result()
        if output and value is not None:
            self._remember(value, output)

    def _remember(self, value: object, output: int) -> None:
        """A notebook that has bound `_` itself keeps it."""
        recent = zip(UNDERSCORES, self._recent, strict=True)
        untouched = all(self.namespace.get(name, ours) is ours for name, ours in recent)
        self._recent = [value, *self._recent[:-1]]
        if untouched:
            self.namespace.update(zip(UNDERSCORES, self._recent, strict=True))
        self.namespace[f"_{output}"] = self._outputs[output] = value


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
    this, limit = psutil.Process(), plan["megabytes"] * 1e6
    session, background = Session(namespace, plan["parameters"]), _Background(this)
    with Path(scratch, JOURNAL).open("a", encoding="utf-8", buffering=1) as journal:
        for step in plan["steps"]:
            before = this.memory_info().rss
            line = session.take(*step)
            # A step that all but fills the memory takes the blame, and not a later one that tips it over.
            if this.memory_info().rss > max(0.9 * limit, before + 0.05 * limit):
                raise LimitError("memory")
            if is_crowded(Path(scratch, WORK), plan["disk"]):
                raise LimitError("disk")
            if machine_is_short(Path(scratch)):
                raise LimitError("machine")
            journal.write(json.dumps(line | {"background": background.has_grown()}) + "\n")


class _Background:
    """Notices the threads and processes that a step leaves running."""

    def __init__(self, this: psutil.Process) -> None:
        self._this, self._threads, self._started = this, set(sys._current_frames()), False
        sys.addaudithook(self._hear)  # the process table is too slow to read after every step

    def has_grown(self) -> bool:
        before, self._threads = self._threads, set(sys._current_frames())
        started, self._started = self._started, False
        return bool(self._threads - before or (started and self._this.children()))

    def _hear(self, event: str, _: object) -> None:
        if event in STARTS_PROCESS:
            self._started = True


def _has_changed(givens: object, variant: Variant) -> bool:
    try:
        return any(
            pickle.dumps(getattr(givens, name)) != pickle.dumps(deepcopy(value))
            for name, value in variant.givens.items()
        )
    except Exception:  # whatever the notebook has put in their place
        return True


def _describe(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message}"[:LONGEST_MESSAGE].removesuffix(": ")
