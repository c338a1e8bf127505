"""Widgets with no kernel, CDN or Node.js, from the scripts that two installed wheels carry.

widgetsnbextension and anywidget each ship an AMD module for the classic Notebook. The bundle lends them just
enough of that Notebook to load, and `host.js` then plays the widget manager. No release promises that this
keeps working, so both wheels are pinned and the browser tests cover it.
"""

import json
import re
from html import escape
from importlib.metadata import files
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

SCRIPT = "widgets.js"
STATE = "application/vnd.jupyter.widget-state+json"
VIEW = re.compile(r'<script type="application/vnd\.jupyter\.widget-view\+json">(.*?)</script>')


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


def with_rooms(body: str, models: dict[str, Any]) -> str:
    """Put an empty box before each view, as tall as its layout says, so that drawing it moves nothing."""

    def room(view: re.Match[str]) -> str:
        widget = models[json.loads(view[1])["model_id"]]["state"]
        layout = models[widget["layout"].removeprefix("IPY_MODEL_")]["state"]
        sizes = {"height": layout.get("height"), "min-height": layout.get("min_height")}
        style = ";".join(f"{name}:{size}" for name, size in sizes.items() if size)
        return f'<div class="ab-widget" style="{escape(style)}"></div>{view[0]}'

    return VIEW.sub(room, body)


def reserve_rooms(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    for script in context["script_files"]:
        if script.attributes.get("type") == STATE:
            context["body"] = with_rooms(context["body"], json.loads(script.attributes["body"])["state"])


def write_bundle(app: Sphinx) -> None:
    target = Path(app.outdir, "_static", SCRIPT)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(bundle(), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_bundle)
    app.connect("builder-inited", write_bundle)
    app.connect("html-page-context", reserve_rooms, priority=900)
