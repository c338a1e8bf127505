"""The theme's own labels in the edition's language. Many are fixed English in its templates and scripts."""

import json
import re
from html import escape

from sphinx.application import Sphinx
from sphinx.config import Config

from axesbits.site.published import edit_pages, when_built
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


def translate_pages(app: Sphinx, error: Exception | None = None) -> None:
    if error:
        return
    known = {english: escape(text) for english, text in labels(app.config.language).items()}

    def translate(page: str) -> str:
        # myst-nb's label would hide the visible "Show the code" from screen readers and voice control.
        page = page.replace(' aria-label="Toggle hidden content"', "")
        return LABEL.sub(lambda label: known.get(label[0], label[0]), page)

    edit_pages(app, translate)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", give_to_scripts)
    when_built(app, translate_pages)
