"""Write a notebook with numbers of its own for every student, and the solutions and answer key for you.

Run it again on the same folder to add late students: nobody else's notebook changes.
Students can read the library, reference answers included, so a variant stops copying, not every cheat.
"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from axesbits.classroom.assigning.folder import Settings, assign
from axesbits.classroom.assigning.otter import export
from axesbits.classroom.assigning.roster import numbered, read_roster
from axesbits.classroom.problems import problem
from axesbits.words import LANGUAGES


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", nargs="?", type=Path, metavar="ROSTER", help="a CSV or xlsx file of ids and names")
    add("--out", required=True, type=Path, metavar="DIR", help="the assignment's folder")
    add("--problems", metavar="LIST", help="such as 1-3,8 (default: all)")
    add("--count", type=int, metavar="N", help="in place of a roster: students s001, s002, ...")
    add("--language", choices=LANGUAGES, help="of the notebooks and the feedback (default: en)")
    add("--id-column", metavar="HEADING", help="if the ids are not under a heading such as id or 학번")
    add("--name-column", metavar="HEADING", help="if the names are not under a heading such as name or 이름")
    add("--sheet", metavar="NAME", help="which sheet of an xlsx roster, by name or number")
    add(
        "--secret",
        metavar="TEXT",
        help="to make the same variants again (default: random, kept in the record)",
    )
    add(
        "--format",
        choices=("personal", "otter"),
        default="personal",
        help="otter writes one common version for Otter and Gradescope, and needs no roster",
    )


def run(arguments: Namespace) -> None:
    if arguments.secret is not None and not arguments.secret.strip():
        raise ValueError("--secret is empty")
    problems = None if arguments.problems is None else _numbers(arguments.problems)
    settings = Settings(problems, arguments.language, arguments.secret)
    if arguments.format == "otter":
        unused = arguments.roster or arguments.count is not None
        notes = ["The list of students was not used: Gradescope has its own."] if unused else []
        print(*notes, *export(arguments.out, settings), sep="\n")
        return
    if (arguments.roster is None) == (arguments.count is None):
        raise ValueError("give either a ROSTER or --count N")
    if arguments.roster is None:
        students, notes = numbered(arguments.count), []
    else:
        students, notes = read_roster(
            arguments.roster, arguments.id_column, arguments.name_column, arguments.sheet
        )
    print(*notes, *assign(students, arguments.out, settings), sep="\n")


def _numbers(text: str) -> list[int]:
    numbers = set[int]()
    for piece in text.split(","):
        ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–~]\s*(\d{1,9})\s*)?", piece)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise ValueError(f"--problems takes numbers and rising ranges, such as 1-3,8, not {text!r}")
        numbers |= {problem(number).number for number in range(int(ends[1]), int(ends[2] or ends[1]) + 1)}
    return sorted(numbers)
