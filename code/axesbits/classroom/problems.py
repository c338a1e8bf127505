"""The registry. A folder `book/problemN` whose `problem.py` defines `PROBLEM` is problem N."""

from importlib import import_module

from axesbits._sources import PACKAGE
from axesbits.classroom.model import Problem


def problem_numbers() -> list[int]:
    definitions = PACKAGE.glob("book/problem[0-9]*/problem.py")
    return sorted(int(path.parent.name.removeprefix("problem")) for path in definitions)


def problem(number: int) -> Problem:
    """The problem with this number. Only its own module is loaded."""
    if number not in (numbers := problem_numbers()):
        raise ValueError(f"there is no problem {number!r}: choose from {', '.join(map(str, numbers))}")
    return import_module(f"axesbits.book.problem{int(number)}.problem").PROBLEM
