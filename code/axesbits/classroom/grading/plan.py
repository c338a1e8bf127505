"""What to run of a student's notebook, and in what order. Cells are known by their code, never by metadata.

A notebook left in order runs in that order. The rules below undo the accidents of editing.
"""

import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from axesbits.classroom.assigning.record import Entry, Record
from axesbits.classroom.grading.statements import Statement, split
from axesbits.classroom.page_cells import setup_source
from axesbits.classroom.problems import problem

Body = tuple[Statement, ...]
Place = tuple[int, str]  # a problem's number and a part's letter

DISPLAY_CALLS = re.compile(r"check|self_check|\w+_explorer")
INSTALLS = re.compile(r"get_ipython\(\)\.\w+\(.*\b(pip3?|conda|mamba|micromamba|uv)\b.*\binstall\b")
LEFT_BLANK = re.compile(r"(?m)(^\s*|= |return )(\.\.\.|None|''|'(\\n| )+')$")


@dataclass(frozen=True)
class Instruction:
    source: str
    place: Place | None  # the part that it belongs to, if that can be told
    question: str = ""  # if given, the step fetches this answer, and calls it if it is a function


@dataclass(frozen=True, eq=False)
class _Cell:
    statements: Body
    places: tuple[Place, ...]  # the parts whose answers it binds


def plan(sources: Sequence[str], record: Record, entry: Entry) -> list[Instruction]:
    """The statements to run, with the true givens restored before each part; then the answers to fetch."""
    answers = {
        question.name: (number, part.letter)
        for number in record.problems
        for part in problem(number).parts
        for question in part.questions
    }
    setups = {
        number: setup_source(problem(number), entry.parameters[str(number)], record.language)
        for number in record.problems
    }

    def places(*statements: Statement) -> tuple[Place, ...]:
        return tuple(sorted({answers[name] for each in statements for name in each.binds if name in answers}))

    opening, *bodies = _with_true_givens(sources, setups.values())
    first, *cells = (_Cell(body, places(*body)) for body in [opening, *_without_copies(bodies)])
    cells = _needs_first([first, *_parts_in_order(cells)])

    steps, begun = [], set[Place]()
    for cell, statement in _sparing_answers(cells, record.starters, set(answers)):
        homes = places(statement) or cell.places
        place = homes[0] if len(homes) == 1 else None
        if place and place not in begun:
            begun.add(place)
            steps.append(Instruction(setups[place[0]], None))
        steps.append(Instruction(statement.source, place))
    return steps + [Instruction(f"{name}(…)", place, name) for name, place in answers.items()]


def _with_true_givens(sources: Sequence[str], setups: Iterable[str]) -> list[Body]:
    """The notebook's cells, after one that supplies the imports and any givens that were deleted."""
    setup = [statement for source in setups for statement in split(source)]
    givens = {statement.binds: statement for statement in setup if statement.calls == "givens"}
    bodies = [
        tuple(givens.get(each.binds, each) if each.calls == "givens" else each for each in cell)
        for cell in (filter(_matters, split(source)) for source in sources)
    ]
    present = {statement for body in bodies for statement in body if statement.calls == "givens"}
    return [tuple(dict.fromkeys(each for each in setup if each not in present)), *bodies]


def _matters(statement: Statement) -> bool:
    """Self-checks and explorers change no answer, and `%pip install` would change the teacher's Python."""
    only_displays = not statement.binds and DISPLAY_CALLS.fullmatch(statement.calls)
    return not (only_displays or INSTALLS.match(statement.source))


def _without_copies(bodies: list[Body]) -> list[Body]:
    """A cell pasted twice runs once, unless a name that it uses has been given a new value in between."""
    kept: list[Body] = []
    fresh = set[Body]()
    for body in bodies:
        if body and body not in fresh:
            kept.append(body)
            changed = {name for each in body for name in each.binds}
            fresh = {old for old in fresh if not any(changed & (each.binds | each.reads) for each in old)}
            fresh.add(body)
    return kept


def _parts_in_order(cells: list[_Cell]) -> list[_Cell]:
    """Sort by the first cell that answers each part. Other cells travel with the next such cell."""
    groups: list[tuple[Place, list[_Cell]]] = []
    waiting, seen = [], set[Place]()
    for cell in cells:
        waiting.append(cell)
        if new := set(cell.places) - seen:
            groups.append((min(new), waiting))
            waiting, seen = [], seen | new
    return [cell for _, group in sorted(groups, key=lambda pair: pair[0]) for cell in group] + waiting


def _needs_first(cells: list[_Cell]) -> list[_Cell]:
    """When a cell needs a name that only a later cell binds, bring that forward."""
    ordered, pending = [], list(cells)
    bound: dict[str, Statement] = dict.fromkeys(dir(builtins), Statement(""))

    def place(cell: _Cell, depth: int) -> None:
        tried = set[str]()
        while depth < 50 and (missing := _missing(cell, bound) - tried):
            tried.add(name := min(missing))
            later = ((other, each) for other in pending for each in other.statements if name in each.binds)
            for other, statement in later:
                if statement.defines:
                    place(replace(other, statements=(statement,)), depth + 1)
                    break
                if not other.places or other.places[0][0] in {number for number, _ in cell.places}:
                    pending.remove(other)
                    place(other, depth + 1)
                    break
        ordered.append(cell)
        bound.update({name: statement for statement in cell.statements for name in statement.binds})

    while pending:
        place(pending.pop(0), 0)
    return ordered


def _missing(cell: _Cell, bound: dict[str, Statement]) -> set[str]:
    """The names that the cell would fail to find, counting those in the functions that it calls."""
    bound, missing = dict(bound), set()
    for statement in cell.statements:
        wanted, seen = set(statement.reads), set()
        while wanted:
            seen.add(name := wanted.pop())
            if name in bound:
                wanted |= bound[name].reads_later - seen
            else:
                missing.add(name)
        bound.update(dict.fromkeys(statement.binds, statement))
    return missing


def _sparing_answers(
    cells: list[_Cell], starters: Sequence[str], answers: set[str]
) -> Iterator[tuple[_Cell, Statement]]:
    """Every statement, except where a copy of the blank starter would wipe out an answer."""
    untouched = {statement for source in starters for statement in split(source)}
    answered = set[str]()
    for cell in cells:
        as_issued = untouched.issuperset(cell.statements)
        for statement in cell.statements:
            if statement not in untouched:
                answered |= statement.binds & answers
            elif statement.binds & answered and (as_issued or LEFT_BLANK.search(statement.source)):
                continue
            yield cell, statement
