"""Cells for a notebook that is validated whole, when it is written.

nbformat's own makers validate each cell as well, and a class's notebooks have thousands.
"""

from nbformat import NotebookNode, from_dict


def markdown_cell(source: str, **metadata: object) -> NotebookNode:
    return from_dict({"cell_type": "markdown", "source": source, "metadata": metadata})


def code_cell(source: str, **metadata: object) -> NotebookNode:
    unrun = {"execution_count": None, "outputs": ()}
    return from_dict({"cell_type": "code", "source": source, "metadata": metadata, **unrun})
