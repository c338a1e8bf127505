"""The Sphinx extension that `_config.yml` loads. Each module below adds one thing to the site."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx

PARTS = (
    "freshness",
    "kernels",
    "values",
    "sections",
    "folding",
    "formulas",
    "runtime",
    "buttons",
    "theme",
    "styles",
    "labels",
    "search",
    "downloads",
    "notices",
    "python",
    "lite",
)


def setup(app: "Sphinx") -> dict[str, bool]:
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
    return {"parallel_read_safe": False}
