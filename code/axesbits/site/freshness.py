"""Never serve stale or broken output: run a page again when something it used changes, or if it warned."""

import hashlib
import logging
import re
import sys
from contextlib import ExitStack
from importlib.metadata import requires, version
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives, roles
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import get_node_location, is_suppressed_warning

from axesbits import _usage
from axesbits._sources import code_fingerprint


def libraries_fingerprint() -> str:
    """A hash of the versions of Python and of the libraries that pages compute with."""
    names = [re.split(r"[^\w.-]", line)[0] for line in requires("axesbits") or () if ";" not in line]
    return hashlib.sha256(repr([sys.version, *map(version, names)]).encode()).hexdigest()[:16]


class UsedByPages:
    """Record what each page uses, in its kernel and here, from its source being read to its doctree."""

    def __init__(self) -> None:
        self.reading = ExitStack()
        self.uses: _usage.Uses = {}

    def begin(self, app: Sphinx, page: str, source: list[str]) -> None:
        self.reading.close()
        self.uses = self.reading.enter_context(_usage.recording(Path(app.doctreedir, "uses.txt")))
        _usage.note_modules(_reading_modules(app))

    def end(self, app: Sphinx, doctree: nodes.document) -> None:
        self.reading.close()
        _recorded(app.env)[app.env.docname] = self.uses

    def outdated(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
        recorded = _recorded(env)
        return [
            page for page in env.found_docs if page not in recorded or not _usage.unchanged(recorded[page])
        ]


def _recorded(env: BuildEnvironment) -> dict[str, _usage.Uses]:
    return vars(env).setdefault("axesbits_uses", {})


def _reading_modules(app: Sphinx) -> set[str]:
    """The parts of this extension that take a hand in reading a page. The others only write the site."""
    events = app.events.listeners
    handlers = [each.handler for event in ("source-read", "doctree-read") for each in events[event]]
    markup = [*vars(roles)["_roles"].values(), *vars(directives)["_directives"].values()]
    hooks = [*handlers, *markup, *app.registry.get_transforms()]
    return {hook.__module__ for hook in hooks}.intersection(_usage.loaded())


class WarnedPages(logging.Handler):
    """Sphinx keeps a page that warned, and would pass it in silence next time. List it to be read again."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app = app
        self.file = Path(app.doctreedir, "warned.txt")

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if is_suppressed_warning(*kind, self.app.config.suppress_warnings):
            return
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
    app.add_config_value("axesbits_code", code_fingerprint(), "html")  # pages are written again, not run
    app.add_config_value("axesbits_libraries", libraries_fingerprint(), "env")
    app.connect("builder-inited", watch_warnings)
    used = UsedByPages()
    app.connect("env-get-outdated", used.outdated)
    app.connect("source-read", used.begin, priority=0)
    app.connect("doctree-read", used.end, priority=999)
