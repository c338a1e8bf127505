"""Never serve stale or broken output: run pages again after a code edit, and after a warning."""

import hashlib
import logging
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import get_node_location

from axesbits._sources import PACKAGE

CODE = {".py", ".js", ".css", ".toml", ".html"}
PROBLEM_SHEET = "chapters/problem-sheet"


def code_fingerprint() -> str:
    """A hash of every source file in the package."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in CODE:
            digest.update(path.relative_to(PACKAGE).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def note_quoted_pages(app: Sphinx, doctree: nodes.document) -> None:
    """The problem sheet quotes the problems, so an edit to one outdates it."""
    if app.env.docname == PROBLEM_SHEET:
        for path in Path(app.srcdir, "exercises").glob("*.md"):
            app.env.note_dependency(str(path))


class WarnedPages(logging.Handler):
    """Sphinx keeps a page that warned, and would pass it in silence next time. List it to be read again."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app = app
        self.file = Path(app.doctreedir, "warned.txt")

    def emit(self, record: logging.LogRecord) -> None:
        place = getattr(record, "location", "")
        text = f"{get_node_location(place) if isinstance(place, nodes.Node) else place} {record.msg}"
        pages = self.app.env.found_docs
        with self.file.open("a", encoding="utf-8") as file:
            file.writelines(f"{page}\n" for page in [page for page in pages if page in text] or pages)

    def outdated(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
        listed = self.file.read_text("utf-8").split() if self.file.exists() else []
        self.file.unlink(missing_ok=True)
        return env.found_docs.intersection(listed)


def watch_warnings(app: Sphinx) -> None:
    app.keep_going = True  # any warning fails the build, as with -W --keep-going
    warned = WarnedPages(app)
    logging.getLogger("sphinx").addHandler(warned)
    app.connect("env-get-outdated", warned.outdated)
    app.connect("build-finished", lambda *_: logging.getLogger("sphinx").removeHandler(warned))


def setup(app: Sphinx) -> None:
    app.add_config_value("axesbits_code", code_fingerprint(), "env")
    app.connect("builder-inited", watch_warnings)
    app.connect("doctree-read", note_quoted_pages)
