"""Python in the problem pages. See docs/browser.md."""

from sphinx.application import Sphinx

from axesbits.site.python.placing import runtime


def prepare(app: Sphinx) -> None:
    runtime(app)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare)
