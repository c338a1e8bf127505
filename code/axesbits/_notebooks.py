"""Pages as notebooks, and their MyST as the plain Markdown that any Jupyter shows."""

import re
from collections.abc import Callable
from html import escape

import jupytext
from nbformat import NotebookNode

from axesbits._sources import page_path

EVAL = re.compile(r"\{eval\}`([^`]+)`")
BOX = re.compile(
    r"^:::\{(?P<kind>admonition|dropdown)\} *(?P<title>.*)\n(?::[\w-]+:.*\n)*(?P<body>(?s:.*?))^::: *$", re.M
)
PAGE_LINK = re.compile(r"\[([^\]]+)\]\(((?:[\w./-]+\.md)(?:#[^)\s]*)?)\)")


def read_page(name: str, language: str = "en") -> NotebookNode:
    """A page named as in `_toc.yml`, unexecuted."""
    return jupytext.reads(page_path(name, language).read_text("utf-8"), fmt="md:myst")


def with_minus(value: object) -> str:
    """A value as prose shows it: −1.43, not -1.43."""
    return re.sub(r"(?<![\w.])-(?=\d)", "−", str(value))


def plain_markdown(
    text: str, value_of: Callable[[str], object], link: Callable[[str], str | None] | None = None
) -> str:
    """Fill in each {eval}, and rewrite boxes and folds without directives.

    A link to another page keeps only its text, unless `link` turns its target into an address.
    """

    def linked(match: re.Match[str]) -> str:
        address = link(match[2]) if link else None
        return f"[{match[1]}]({address})" if address else match[1]

    text = EVAL.sub(lambda match: with_minus(value_of(match[1].replace("\n", " "))), text)
    return BOX.sub(_plain_box, PAGE_LINK.sub(linked, text))


def _plain_box(box: re.Match[str]) -> str:
    title, body = box["title"].strip(), box["body"].strip()
    if box["kind"] == "dropdown":
        return f"<details><summary>{escape(title, quote=False)}</summary>\n\n{body}\n\n</details>"
    return "\n".join(f"> {line}".rstrip() for line in [f"**{title}**", "", *body.splitlines()])
