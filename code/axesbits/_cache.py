"""Share slow results between pages, editions and builds."""

import inspect
import os
import pickle
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from axesbits import _usage

VARIABLE = "AXESBITS_CACHE"  # a folder, which the build names

P = ParamSpec("P")
R = TypeVar("R")


def computed_once(function: Callable[P, R]) -> Callable[P, R]:
    """In a build, keep a result for each set of arguments until code that it used changes.

    Anywhere else, always compute it.
    """

    @wraps(function)
    def cached(*args: P.args, **kwargs: P.kwargs) -> R:
        if not (folder := os.environ.get(VARIABLE)):
            return function(*args, **kwargs)
        import joblib
        from filelock import FileLock

        in_package = function.__module__ in _usage.loaded()
        call = inspect.signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        identity = function.__module__ if in_package else inspect.getsource(function)
        kept = Path(folder, f"{function.__name__}-{joblib.hash([identity, dict(call.arguments)])}")
        with FileLock(kept.with_suffix(".lock")):
            if kept.exists():
                with kept.open("rb") as file:
                    if _usage.unchanged(uses := pickle.load(file)):
                        _usage.note(uses)
                        return pickle.load(file)
            with _usage.recording(kept.with_suffix(".uses")) as uses:
                result = function(*args, **kwargs)
                _usage.note_modules([function.__module__] if in_package else _usage.loaded())
            kept.with_suffix(".new").write_bytes(pickle.dumps(uses) + pickle.dumps(result))
            kept.with_suffix(".new").replace(kept)
        _usage.note(uses)
        return result

    return cached
