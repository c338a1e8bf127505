"""Widgets with no kernel, CDN or Node.js, from the scripts that two installed wheels carry.

widgetsnbextension and anywidget each ship an AMD module for the classic Notebook. The bundle lends them just
enough of that Notebook to load, and `host.js` then plays the widget manager. No release promises that this
keeps working, so both wheels are pinned and the browser tests cover it.
"""

import re
from importlib.metadata import files
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

SCRIPT = "widgets.js"


def bundle() -> str:
    """One script that draws the page's saved widgets, then sets `data-widgets` on its root element."""
    modules = "".join(
        f"modules.push(load(function (define) {{\n{_installed(wheel, name)}\n}}));\n"
        for wheel, name in (
            ("widgetsnbextension", "nbextensions/jupyter-js-widgets/extension.js"),
            ("anywidget", "nbextensions/anywidget/index.js"),
        )
    )
    host = Path(__file__).with_name("host.js").read_text("utf-8")
    return f"(() => {{\n{host}\nconst modules = [];\n{modules}start(...modules);\n}})();\n"


def _installed(wheel: str, name: str) -> str:
    path = next(path for path in files(wheel) or () if path.as_posix().endswith(name))
    return re.sub(r"//# sourceMappingURL=\S+", "", path.read_text("utf-8"))


def use_bundle(app: Sphinx, config: Config) -> None:
    """myst-nb adds this script to the pages that hold widgets, and to no others."""
    config.nb_ipywidgets_js = {SCRIPT: {"defer": "defer"}}


def write_bundle(app: Sphinx) -> None:
    target = Path(app.outdir, "_static", SCRIPT)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(bundle(), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_bundle)
    app.connect("builder-inited", write_bundle)
