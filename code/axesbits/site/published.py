"""The pages that a build has written, for the steps that run once they all exist."""

from collections.abc import Callable
from pathlib import Path

from sphinx.application import Sphinx

FRAME_PAGES = ("search", "licences")


def page_files(app: Sphinx) -> list[Path]:
    return [Path(app.outdir, f"{name}.html") for name in (*sorted(app.env.found_docs), *FRAME_PAGES)]


def edit_pages(app: Sphinx, edit: Callable[[str], str]) -> None:
    for path in page_files(app):
        before = path.read_text("utf-8")
        if (after := edit(before)) != before:
            path.write_text(after, "utf-8")


def when_built(app: Sphinx, step: Callable[[Sphinx], None], priority: int = 500) -> None:
    """Run `step` at the end of an HTML build that did not crash."""

    def run(app: Sphinx, error: Exception | None) -> None:
        if not error and app.builder.name == "html":
            step(app)

    app.connect("build-finished", run, priority=priority)
