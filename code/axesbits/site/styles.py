"""One style sheet, `site.css`, without the rules and icons that no page or script names."""

import base64
import hashlib
import io
import logging
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import tinycss2
from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx

from axesbits.site.published import edit_pages, page_files, when_built

# In the order in which they apply.
SHEETS = (
    "basic.css",
    "styles/pydata-sphinx-theme.css",
    "pygments.css",
    "styles/sphinx-book-theme.css",
    "mystnb.*.css",
    "copybutton.css",
    "sphinx-design.min.css",
    "book.css",
)
KEPT_WHOLE = ("pygments.css", "book.css")
ICON_FONT = "vendor/fontawesome/webfonts/fa-solid-900.ttf"
ICON_FAMILY = "BookIcons"  # the font's licence keeps its own name for the whole font
PIECED_TOGETHER = {"bs-tooltip-auto"}  # classes that a script does not spell out


def without_unused(css: str, words: set[str]) -> str:
    """A style sheet without comments, fonts, or the selectors that need a class outside `words`."""
    kept = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            if used := [part for part in _selectors(rule.prelude) if words.issuperset(_classes(part))]:
                selectors = ",".join(tinycss2.serialize(part).strip() for part in used)
                kept.append(f"{selectors}{{{tinycss2.serialize(rule.content)}}}")
        elif rule.lower_at_keyword in ("media", "supports"):
            if inner := without_unused(tinycss2.serialize(rule.content), words):
                kept.append(f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{inner}}}")
        elif rule.lower_at_keyword not in ("font-face", "charset"):
            kept.append(rule.serialize())
    return "\n".join(kept)


def _selectors(tokens: Iterable[Any]) -> Iterator[list[Any]]:
    selector: list[Any] = []
    for token in tokens:
        if token == ",":
            yield selector
            selector = []
        else:
            selector.append(token)
    yield selector


def _classes(selector: list[Any]) -> list[str]:
    """The classes that an element must have. Those inside `:not()` and its like are in nested tokens."""
    return [name.value for dot, name in pairwise(selector) if dot == "."]


def with_icons(css: str, font_file: Path) -> str:
    """The style sheet with the icons that it names inside it, so that they show with the first text."""
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    font = TTFont(font_file, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=[0]))
    cutter.populate(text="".join(re.findall(r'"(.)"', css)))
    cutter.subset(font)
    font["name"].setName(ICON_FAMILY, 1, 3, 1, 0x409)
    font.flavor = "woff"
    font.save(file := io.BytesIO())
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    face = f"@font-face{{font-family:{ICON_FAMILY};font-weight:400 900;src:{source}}}"
    return re.sub(r"Font Awesome\\? 6\\? Free", ICON_FAMILY, css) + f"\n{face}\n"


def write_sheet(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    scripts = [*Path(__file__).parent.rglob("*.js"), *static.glob("*.js"), *static.glob("scripts/*.js")]
    words = set(PIECED_TOGETHER)
    for path in (*page_files(app), *scripts):
        words.update(re.findall(r"[A-Za-z][\w-]*", path.read_text("utf-8"), re.ASCII))

    parts = []
    for name in SHEETS:
        (path,) = static.glob(name)
        text = path.read_text("utf-8")
        parts.append(text if name in KEPT_WHOLE else without_unused(text, words))
        path.unlink()
    css = with_icons("\n".join(parts), static / ICON_FONT)
    (static / "site.css").write_text(f'@charset "utf-8";\n/* See ../licences.html */\n{css}', "utf-8")
    shutil.rmtree(static / "vendor")

    version = hashlib.sha256(css.encode()).hexdigest()[:8]
    edit_pages(app, lambda page: re.sub(r"(?<=_static/site\.css\?v=)\w*", version, page, count=1))


def unlink_sheets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    context["css_files"] = [
        sheet for sheet in context["css_files"] if not any(map(Path(sheet.filename).match, SHEETS))
    ]


def setup(app: Sphinx) -> None:
    # With no page to write Sphinx would not copy the sheets that `write_sheet` uses up.
    app.connect("env-updated", lambda app, env: [app.config.root_doc])
    app.connect("html-page-context", unlink_sheets, priority=990)
    when_built(app, write_sheet, priority=800)
