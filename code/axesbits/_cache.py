"""Share slow results between pages and editions while the book builds."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

VARIABLE = "AXESBITS_CACHE"  # a folder that the build names after the code, so an edit empties it

P = ParamSpec("P")
R = TypeVar("R")


def computed_once(function: Callable[P, R]) -> Callable[P, R]:
    """In a build, compute a result once for each set of arguments. Anywhere else, always compute it."""

    @wraps(function)
    def cached(*args: P.args, **kwargs: P.kwargs) -> R:
        if not (folder := os.environ.get(VARIABLE)):
            return function(*args, **kwargs)
        from filelock import FileLock
        from joblib import Memory

        memory = Memory(folder, verbose=0)
        with FileLock(Path(folder, f"{function.__module__}.{function.__name__}.lock")):
            return memory.cache(function)(*args, **kwargs)

    return cached
