"""Fold each worked solution behind its heading."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from axesbits.words import say, speaking


def fold_solutions(app: Sphinx, doctree: nodes.document) -> None:
    with speaking(app.config.language):
        title, prompt = say("site.solution"), escape(say("site.show_solution"))
    for section in list(doctree.findall(nodes.section)):
        if section[0].astext() == title:
            # Its own headings would give the answer away in the page's table of contents.
            for inner in reversed(list(section.findall(nodes.section, include_self=False))):
                inner.replace_self(_without_heading(inner))
            section.insert(1, _html(f'<details class="ab-solution"><summary>{prompt}</summary>'))
            section.append(_html("</details>"))


def _without_heading(section: nodes.section) -> nodes.container:
    heading = nodes.rubric("", "", *section[0].children)
    heading["heading-level"] = 3
    return nodes.container("", heading, *section[1:])


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", fold_solutions, priority=100)  # before the contents are collected
