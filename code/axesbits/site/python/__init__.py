"""Python in the problem pages."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    pass
