"""Cut a student's notebook, and the teacher's solved copy, from the book's problem pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from axesbits._notebooks import plain_markdown, read_page
from axesbits.classroom.answers import Plain
from axesbits.classroom.assigning.record import Entry
from axesbits.classroom.model import Part, Variant
from axesbits.classroom.page_cells import setup_source, solution_source, statement_values, tagged
from axesbits.classroom.problems import problem
from axesbits.words import language, say

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SHOWN_NUMBERS = 30  # of a long answer, in a solved notebook


@dataclass(frozen=True)
class CutPart:
    part: Part
    statement: str
    starter: str
    solution: str


@dataclass(frozen=True)
class Cut:
    """One variant of a problem's page, in plain Markdown and code."""

    variant: Variant
    story: str
    givens: str
    setup: str
    parts: list[CutPart]
    check: str


def cut(variant: Variant) -> Cut:
    source, tongue = variant.problem, language()
    page, value_of = _page(source.number, tongue), statement_values(source, variant.parameters, tongue)

    def text(cells: Sequence[NotebookNode]) -> str:
        return "\n\n".join(plain_markdown(cell.source, value_of).strip() for cell in cells)

    story = [
        cell for cell in tagged(page, "statement") if not any("part-" in tag for tag in cell.metadata.tags)
    ]
    heading = say("assignment.problem", number=source.number, title=source.title)
    parts = [
        CutPart(
            part,
            f"{text(tagged(page, 'statement', tag))}\n\n*{_worth(part)}*",
            _code(page, "starter", tag),
            solution_source(page, source, part, tongue),
        )
        for part in source.parts
        for tag in [f"part-{part.letter}"]
    ]
    setup = setup_source(source, variant.parameters, tongue)
    givens = text(tagged(page, "givens"))
    return Cut(variant, f"## {heading}\n\n{text(story)}", givens, setup, parts, _code(page, "check"))


def starters(numbers: Sequence[int]) -> list[str]:
    return [cell.source for number in numbers for cell in tagged(_page(number, language()), "starter")]


def personal_notebook(entry: Entry, cuts: Sequence[Cut], solved: bool = False) -> bytes:
    """The stamp is in the text, the code and the metadata, so that whichever survives identifies the file."""
    who = " · ".join(_literal(text) for text in (entry.id, entry.name) if text)
    opening = say("assignment.solved" if solved else "assignment.opening", who=who, id=entry.id)
    cells = [new_markdown_cell(f"{opening}\n\n<!-- {entry.stamp} -->")]
    for each in cuts:
        cells += opening_cells(each, f"{say('assignment.setup')} ({entry.stamp})")
        for piece in each.parts:
            cells += [
                new_markdown_cell(piece.statement),
                new_code_cell(piece.solution if solved else piece.starter),
            ]
            if solved and (table := _answers(each.variant, piece.part)):
                cells.append(new_markdown_cell(table))
        cells += [new_markdown_cell(say("assignment.check")), new_code_cell(each.check)]
    return written(cells, axesbits={"stamp": entry.stamp})


def opening_cells(each: Cut, comment: str) -> list[NotebookNode]:
    setup = new_code_cell(f"# {comment}\n{each.setup}")
    return [new_markdown_cell(each.story), setup, new_markdown_cell(each.givens)]


def written(cells: Sequence[NotebookNode], **metadata: object) -> bytes:
    """A notebook file, the same byte for byte whenever it is made."""
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    notebook = new_notebook(cells=list(cells), metadata={"kernelspec": KERNEL, **metadata})
    return (nbformat.writes(notebook) + "\n").encode("utf-8")


def shown(answer: Plain, most: int | None = None) -> str:
    """A number or an array on one line, to six significant figures."""
    array = np.asarray(answer)
    text = np.array2string(
        array, separator=", ", threshold=most or array.size, formatter={"all": "{:.6g}".format}
    )
    return " ".join(text.split())


def _worth(part: Part) -> str:
    return say("assignment.marks", marks=part.marks) if part.marks else say("assignment.no_marks")


def _answers(variant: Variant, part: Part) -> str:
    key = variant.answer_key()
    rows = [
        f"| {variant.problem.label(each.name)} | `{each.name}` "
        f"| `{shown(key[each.name], SHOWN_NUMBERS)}` | {each.marks:g} |"
        for each in part.questions
        if each.name in key
    ]
    return "\n".join([say("assignment.key_heading"), "|---|---|---|--:|", *rows]) if rows else ""


def _literal(text: str) -> str:
    """Text that Markdown, HTML, TeX and MyST all leave alone."""
    return re.sub(r"[\\`*_{}\[\]<>&$|~#!:@]", lambda mark: f"&#{ord(mark[0])};", text)


def _code(page: NotebookNode, *tags: str) -> str:
    return "\n\n".join(cell.source for cell in tagged(page, *tags))


@cache
def _page(number: int, tongue: str) -> NotebookNode:
    return read_page(problem(number).page, tongue)
