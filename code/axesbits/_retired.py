"""Released names that the package itself no longer uses. Only `_moved.py` leads here."""

from pathlib import Path
from typing import Any, NamedTuple

from axesbits._arrays import Floats


class Moments(NamedTuple):
    """A cluster's size, mean and scatter, or those of a stack of clusters."""

    m: Any
    mean: Floats
    scatter: Floats


PROBLEM_SHEET = "chapters/problem-sheet"


def note_quoted_pages(app: Any, doctree: Any) -> None:
    """Make the problem sheet depend on every problem's page."""
    if app.env.docname == PROBLEM_SHEET:
        for path in Path(app.srcdir, "exercises").glob("*.md"):
            app.env.note_dependency(str(path))
