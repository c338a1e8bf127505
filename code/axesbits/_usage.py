"""What a page used while it ran, so that the build can tell when it must run again.

A use is a call that can be repeated, such as reading a file or looking up one entry of the catalogue, with a
hash of what it gave. While the variable below names a file, every process appends its uses to that file.
"""

import ast
import hashlib
import inspect
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from axesbits._sources import FOLDERS, PACKAGE, ROOT

VARIABLE = "AXESBITS_USES"
WATCHED = tuple(f"{folder}{os.sep}" for folder in (PACKAGE, *(ROOT / name for name in FOLDERS)))

R = TypeVar("R")
Uses = dict[str, str]  # the call, as JSON, and the hash of its result

_inside = ContextVar("inside", default=False)


def tracked(function: Callable[..., R]) -> Callable[..., R]:
    """Note each call, in place of whatever the function reads to answer it. Its arguments are strings."""

    @wraps(function)
    def noted(*given: str, **named: str) -> R:
        if VARIABLE not in os.environ or _inside.get():
            return function(*given, **named)
        arguments = inspect.signature(function).bind(*given, **named).args
        token = _inside.set(True)
        try:
            result = function(*arguments)
            note({json.dumps([function.__module__, function.__name__, *arguments]): _hash(result)})
        finally:
            _inside.reset(token)
        return result

    return noted


def note(uses: Mapping[str, str]) -> None:
    if log := os.environ.get(VARIABLE):
        with Path(log).open("a", encoding="utf-8") as file:
            file.write(json.dumps(uses) + "\n")


@contextmanager
def recording(log: Path) -> Iterator[Uses]:
    """Gather the uses inside the block, those of child processes included."""
    uses: Uses = {}
    outer = os.environ.get(VARIABLE)
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_bytes(b"")
    os.environ[VARIABLE] = str(log)
    watch()
    try:
        yield uses
    finally:
        del os.environ[VARIABLE]
        os.environ.update({VARIABLE: outer} if outer else {})
        for line in log.read_text("utf-8").splitlines():
            uses.update(json.loads(line))


def unchanged(uses: Mapping[str, str]) -> bool:
    """Whether every one of these calls would give the same again."""
    return all(_repeated(call) == digest for call, digest in uses.items())


def note_modules(names: Iterable[str]) -> None:
    """Note the sources of these modules of the package, and of the loaded ones that they import."""
    found, waiting, ours = set(), list(names), loaded()
    while waiting:
        name = waiting.pop()
        if name not in found and (path := getattr(sys.modules.get(name), "__file__", None)):
            found.add(name)
            waiting += _imports(_source(os.path.relpath(path, PACKAGE)), ours)


def loaded() -> list[str]:
    return _within("axesbits", list(sys.modules))


def _within(package: str, names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if f"{name}.".startswith(f"{package}."))


@cache
def watch() -> None:
    """From now on, note each of the book's files that this process imports, reads or looks for."""
    sys.addaudithook(_audit)


def join() -> None:
    """If this process was started by a page, or to run one, note what it has used and goes on to use."""
    if VARIABLE in os.environ:
        watch()
        note_modules(loaded())


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("exec", "open", "pathlib.Path.glob", "pathlib.Path.rglob") or _inside.get():
        return
    path = str(getattr(arguments[0], "co_filename", arguments[0]))
    if VARIABLE not in os.environ or "__pycache__" in path or not f"{path}{os.sep}".startswith(WATCHED):
        return
    name = os.path.relpath(path, PACKAGE)
    if event.endswith("glob"):
        _matches(name, ("**/" if event.endswith("rglob") else "") + str(arguments[1]))
    else:
        _source(name)


@tracked
def _source(name: str) -> bytes:
    path = PACKAGE / name
    return path.read_bytes() if path.is_file() else b""


@tracked
def _matches(folder: str, pattern: str) -> list[str]:
    names = (path.relative_to(PACKAGE / folder).as_posix() for path in (PACKAGE / folder).glob(pattern))
    return sorted(name for name in names if "__pycache__" not in name)


def _imports(source: bytes, ours: list[str]) -> Iterator[str]:
    """A subpackage may offer names from any of its modules, so it stands for all that are loaded."""
    for node in _import_statements(source):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in ours)
        elif isinstance(node, ast.ImportFrom) and node.module == "axesbits":
            yield from (node.module, *(f"axesbits.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.ImportFrom) and str(node.module).startswith("axesbits."):
            yield from _within(str(node.module), ours)


@cache
def _import_statements(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)]


def _repeated(call: str) -> str | None:
    module, function, *arguments = json.loads(call)
    token = _inside.set(True)
    try:
        return _hash(getattr(import_module(module), function)(*arguments))
    except (AttributeError, ImportError, LookupError):  # what was used is gone
        return None
    finally:
        _inside.reset(token)


def _hash(result: object) -> str:
    return hashlib.sha256(repr(result).encode()).hexdigest()[:16]


join()
