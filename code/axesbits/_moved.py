"""Where each released name is now. Importing an old path reads this table, so no module keeps an alias.

A row is one of these, with `axesbits.` left off. A name that has no row follows its module.

    "old.module": "new.module"
    "old.module:Name": "new.module:NewName"
    "old.module:function(old_argument)": "new_argument"
"""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

MOVES = {
    "arrays": "_arrays",
    "cache": "_cache",
    "classroom.answers:readings": "classroom.answers:typed_values",
    "classroom.checking:Report": "classroom.checking:CheckReport",
    "classroom.grading.marking:mark_class(pile)": "handed_in",
    "classroom.grading.plan:FOR_THE_EYE": "classroom.grading.plan:DISPLAY_CALLS",
    "classroom.grading.plan:Step": "classroom.grading.plan:Instruction",
    "classroom.grading.submissions:Pile": "classroom.grading.submissions:Submissions",
    "classroom.problems.p1": "book.problem1.problem",
    "classroom.problems.p2": "book.problem2.problem",
    "classroom.problems.p3": "book.problem3.problem",
    "classroom.problems.p4": "book.problem4.problem",
    "classroom.problems.p5": "book.problem5.problem",
    "classroom.problems.p6": "book.problem6.problem",
    "classroom.problems.p7": "book.problem7.problem",
    "classroom.problems.p8": "book.problem8.problem",
    "classroom.problems.p9": "book.problem9.problem",
    "cli": "commands.main",
    "data.clocks": "files.clocks",
    "data.coordinates": "files.coordinates",
    "data.dates": "files.dates",
    "data.headers": "files.headers",
    "data.hourly": "files.hourly",
    "data.hourly.by_column": "files.hourly.by_column",
    "data.hourly.by_row": "files.hourly.by_row",
    "data.hourly.comparison": "files.hourly.comparison",
    "data.hourly.counts": "files.hourly.counts",
    "data.hourly.hour_headers": "files.hourly.hour_headers",
    "data.hourly.options": "files.hourly.options",
    "data.hourly.options:add_flags": "commands.flags:add_day_flags",
    "data.hourly.options:from_flags": "commands.flags:day_keywords",
    "data.hourly.reading": "files.hourly.reading",
    "data.hourly.selecting": "files.hourly.selecting",
    "data.hourly.slots": "files.hourly.slots",
    "data.hourly.time_columns": "files.hourly.time_columns",
    "data.hourly.timing": "files.hourly.timing",
    "data.limits": "files.limits",
    "data.numerals": "files.numerals",
    "data.numerals:Readings": "files.numerals:ByDecimalMark",
    "data.numerals:readings": "files.numerals:by_decimal_mark",
    "data.photos:photos": "data.photos:photographs",
    "data.points": "files.points",
    "data.points:add_flags": "commands.flags:add_point_flags",
    "data.points:from_flags": "commands.flags:point_keywords",
    "data.questions": "files.choices",
    "data.questions:Question": "files.choices:NeedsChoice",
    "data.samples": "book.your_data.samples",
    "data.tables": "files.tables",
    "data.tables:SEPARATORS": "files.separators:SEPARATORS",
    "data.totals": "files.totals",
    "data.workbooks": "files.workbooks",
    "figures": "book.printed.comparison",
    "figures.chapter1": "book.printed.chapter1",
    "figures.chapter2": "book.printed.chapter2",
    "figures:Figure": "book.printed.comparison:PrintedNumber",
    "gains": "_merging.partition",
    "gains:Moments": "_retired:Moments",
    "notebooks": "_notebooks",
    "site.freshness:CODE": "_sources:CODE",
    "site.freshness:PROBLEM_SHEET": "_retired:PROBLEM_SHEET",
    "site.freshness:note_quoted_pages": "_retired:note_quoted_pages",
    "sources": "_sources",
    "views.audio": "book.chord_and_day.audio",
    "views.explorers.angle": "book.problem6.angle",
    "views.explorers.cells": "book.problem9.cells",
    "views.explorers.circulant": "book.problem2.circulant",
    "views.explorers.labelling": "book.problem6.labelling",
    "views.explorers.ruler": "book.problem5.ruler",
    "views.explorers.shelves": "book.problem7.shelves",
    "views.explorers.training": "book.problem3.training",
    "views.explorers.turning": "book.problem4.turning",
    "views.explorers.turning:turned(blur)": "error_variance",
    "views.figure_table": "book.printed.table",
    "views.figure_table:figure_table": "book.printed.table:table_of",
    "views.figure_table:figure_table(figures)": "numbers",
    "views.figure_table:meaning(figure)": "number",
    "views.file_reports": "files.reports",
    "views.file_reports:Report": "files.reports:FileReport",
    "views.picker": "files.picker",
    "views.pictures": "book",
    "views.pictures.chord_and_day": "book.chord_and_day.pictures",
    "views.pictures.coding_rate": "book.coding_rate.pictures",
    "views.pictures.digits": "book.digits.pictures",
    "views.pictures.drawing_days": "views.drawing_days",
    "views.pictures.drawing_points": "views.drawing_points",
    "views.pictures.intro": "book.intro.pictures",
    "views.pictures.merging": "book.merging.pictures",
    "views.pictures.price_of_a_shift": "book.price_of_a_shift.pictures",
    "views.pictures.problem1": "book.problem1.pictures",
    "views.pictures.problem2": "book.problem2.pictures",
    "views.pictures.problem3": "book.problem3.pictures",
    "views.pictures.problem4": "book.problem4.pictures",
    "views.pictures.problem5": "book.problem5.pictures",
    "views.pictures.problem6": "book.problem6.pictures",
    "views.pictures.problem7": "book.problem7.pictures",
    "views.pictures.problem8": "book.problem8.pictures",
    "views.pictures.problem9": "book.problem9.pictures",
    "views.pictures.rate_reduction": "book.rate_reduction.pictures",
    "views.pictures.sparse_coding": "book.sparse_coding.pictures",
    "views.pictures.staircase": "book.staircase.pictures",
    "views.pictures.station": "book.station.pictures",
    "views.pictures.street": "book.street.pictures",
    "views.pictures.symmetry": "book.symmetry.pictures",
    "views.pictures.your_data": "files.pictures",
}

# Topics of the catalogue, which are the first part of a key given to `words.say`.
TOPICS = {
    "chord": "chord_and_day",
    "figures": "printed",
    "price": "price_of_a_shift",
    "sparse": "sparse_coding",
}

PREFIX = "axesbits."


def install() -> None:
    """Serve the old paths from now on."""
    sys.meta_path.insert(0, _Finder())
    for name in [name for name in sys.modules if f"{name}.".startswith(PREFIX)]:
        _add_old_names(sys.modules[name])


class _Finder:
    """Finds the modules that have moved, and those from which something has."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        old = name.removeprefix(PREFIX)
        if old == name or not (old in MOVES or _moved_out_of(old)):
            return None
        spec = ModuleSpec(name, None) if old in MOVES else PathFinder.find_spec(name, path)
        if spec:
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    """Runs a module as `inner` would, or leaves it empty if it has moved, and then adds its old names."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inner, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self.inner:
            self.inner.exec_module(module)
        _add_old_names(module)


def _moved_out_of(old: str) -> dict[str, str]:
    """The rows for a module's names and submodules, each without the module's own path."""
    starts = (f"{old}:", f"{old}.") if old else ("",)
    inside = {row[len(starts[0]) :]: new for row, new in MOVES.items() if row.startswith(starts)}
    return {row: new for row, new in inside.items() if "." not in row and ":" not in row}


def _add_old_names(module: ModuleType) -> None:
    old = f"{module.__name__}.".removeprefix(PREFIX).rstrip(".")
    rows, own = _moved_out_of(old), vars(module)
    if not rows and old not in MOVES:
        return
    home = import_module(PREFIX + MOVES[old]) if old in MOVES else None
    offered = own.get("__getattr__")

    def fetch(name: str) -> Any:
        if ":" in rows.get(name, ""):
            path, new_name = rows[name].split(":")
            return getattr(import_module(PREFIX + path), new_name)
        if name in rows:
            return import_module(f"{module.__name__}.{name}")
        if home and name == "__all__":
            names = [*getattr(home, name, vars(home)), *rows]
            return [each for each in names if each.isidentifier() and not each.startswith("_")]
        if home and not name.startswith("__"):
            return getattr(home, name)
        if offered:
            return offered(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    own["__getattr__"] = fetch
    if any(f"{old}.{name}" in MOVES for name in rows):
        own.setdefault("__path__", [])  # it was a package, and its modules must still import
    for row, new in rows.items():
        if "(" in row:
            function, argument = row.rstrip(")").split("(")
            own[function] = _accepting(getattr(module, function), argument, new)


def _accepting(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def renamed(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new if name == old else name: value for name, value in kwargs.items()})

    return renamed
