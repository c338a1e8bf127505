"""Real sections from a hidden cell that writes Markdown under `##` headings, as the problem sheet's does.

MyST leaves such headings inside the cell's output, where the page's contents and the search miss them.
"""

from docutils import nodes
from sphinx.application import Sphinx


def is_heading(node: nodes.Node) -> bool:
    return isinstance(node, nodes.rubric) and node.get("level") == 2


def lift_sections(app: Sphinx, doctree: nodes.document) -> None:
    """Put the sections in the place of their cell, which should be the last thing on its page."""
    for output in list(doctree.findall(nodes.container)):
        if output.get("mime_type") != "text/markdown" or not output.children or not is_heading(output[0]):
            continue
        cell = output
        while cell.get("nb_element") != "cell_code":
            cell = cell.parent
        if "tag_remove-input" not in cell["classes"]:
            continue
        sections = []
        for node in list(output.children):
            if isinstance(node, nodes.rubric) and is_heading(node):
                title = nodes.title("", "", *node.children)
                sections.append(nodes.section("", title, ids=node["ids"], names=node["names"]))
                doctree.ids.update(dict.fromkeys(node["ids"], sections[-1]))
            else:
                sections[-1].append(node)
        cell.parent.replace(cell, sections)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", lift_sections, priority=300)  # before the contents are collected
