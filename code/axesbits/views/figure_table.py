"""The figures page's tables: printed beside computed."""

import re
from collections.abc import Sequence
from html import escape

from IPython.display import HTML

from axesbits.figures import Figure
from axesbits.notebooks import with_minus
from axesbits.words import entries, say


def figure_table(figures: Sequence[Figure], group: str) -> HTML:
    """The rows whose id starts with this group, such as `station` or `p1`."""
    head = "".join(
        f'<th scope="col">{say(f"figures.column.{name}")}</th>'
        for name in ("meaning", "printed", "computed", "agreement")
    )
    body = "".join(_row(figure) for figure in figures if figure.id.startswith(f"{group}."))
    return HTML(f'<table class="ab-figures"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def meaning(figure: Figure) -> str:
    """The catalogue's wording for a row. An entry's name is the id with `#` for each number in it."""
    group, name = figure.id.split(".", 1)
    key = f"{group}.{name}"
    if key not in entries("figures"):
        key = f"{group}.{re.sub(r'[0-9.]+', '#', name)}"
    blanks = {f"n{place}": number for place, number in enumerate(re.findall(r"[0-9.]+", name), 1)}
    return say(f"figures.{key}", **blanks)


def _row(figure: Figure) -> str:
    agreement = say(f"figures.{figure.agreement}", t=figure.tolerance)
    cells = "".join(f"<td>{with_minus(text)}</td>" for text in (figure.printed, figure.shown, agreement))
    name = f"{escape(meaning(figure))}<br><small>{figure.id}</small>"
    return f'<tr data-agreement="{figure.agreement}"><th scope="row">{name}</th>{cells}</tr>'
