"""The theme's own labels in the edition's language. Many are fixed English in its templates and scripts."""

import json
import re
from html import escape
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from axesbits.words import entries

LABEL = re.compile(
    r'(?:(?<= title=")|(?<= aria-label=")|(?<= data-bs-title="))[^"]+(?=")'
    r'|(?:(?<=</i>)|(?<=class="prev-next-subtitle">))[^<]+(?=<)'
    r'|(?<=href="#main-content">)[^<]+'
)


def labels(language: str) -> dict[str, str]:
    return {entry["en"]: entry[language] for entry in entries("theme").values()}


def give_to_scripts(app: Sphinx, config: Config) -> None:
    app.add_js_file(None, body=f"window.axesbitsLabels = {json.dumps(labels(config.language))};")


def translate_pages(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    known = {english: escape(text) for english, text in labels(app.config.language).items()}
    for name in (*app.env.found_docs, "search"):
        path = Path(app.outdir, f"{name}.html")
        # myst-nb's label would hide the visible "Show the code" from screen readers and voice control.
        page = path.read_text("utf-8").replace(' aria-label="Toggle hidden content"', "")
        path.write_text(LABEL.sub(lambda label: known.get(label[0], label[0]), page), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", give_to_scripts)
    app.connect("build-finished", translate_pages)
