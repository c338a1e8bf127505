"""The registry. A module `pN.py` in this folder that defines `PROBLEM` is problem N."""

import re
from importlib import import_module
from pkgutil import iter_modules

from axesbits.classroom.model import Problem


def problem_numbers() -> list[int]:
    return sorted(
        int(module.name[1:]) for module in iter_modules(__path__) if re.fullmatch(r"p\d+", module.name)
    )


def problem(number: int) -> Problem:
    """The problem with this number. Only its own module is loaded."""
    if number not in (numbers := problem_numbers()):
        raise ValueError(f"there is no problem {number!r}: choose from {', '.join(map(str, numbers))}")
    return import_module(f"{__name__}.p{int(number)}").PROBLEM
