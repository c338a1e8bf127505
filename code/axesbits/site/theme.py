"""The site's look: its title, styles and scripts."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from axesbits.site.published import when_built
from axesbits.words import phrases, say, speaking

HERE = Path(__file__).parent

# What Sphinx and the theme put in `_static`, and no page uses.
UNUSED = (
    "scripts/fontawesome.js*",
    "scripts/*.map",
    "styles/*.map",
    "styles/theme.css",
    "images/logo_*",
    "locales/*/*/*",
    "*macros.html",
    "copybutton_funcs.js",
    "design-tabs.js",
    "language_data.js",
    "searchtools.js",
    "sphinx_highlight.js",
)


def configure(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(HERE / "static"))
    config.templates_path.append(str(HERE / "templates"))
    config.html_favicon = str(HERE / "static" / "icon.svg")
    config.html_context["default_mode"] = "auto"  # unset, the theme logs an error
    with speaking(config.language):
        config.project = config.html_title = say("site.title")
        config.nb_code_prompt_show, config.nb_code_prompt_hide = say("site.show_code"), say("site.hide_code")
        config.html_theme_options["search_bar_text"] = say("site.search")
        config.html_context["axesbits_words"] = phrases("site")


def unlink_unused(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    context["script_files"] = [
        script
        for script in context["script_files"]
        if not any(map(Path(script.filename or "").match, UNUSED))
    ]


def delete_unused(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    for pattern in UNUSED:
        for path in static.glob(pattern):
            path.unlink()
    for folder in sorted(static.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def guard_storage(app: Sphinx) -> None:
    """The theme's script would stop, before it wires the menus, in a browser that refuses storage."""
    path = Path(app.outdir, "_static/scripts/pydata-sphinx-theme.js")
    script = re.sub(r"\b((?:local|session)Storage)\.", r'themeStorage("\1").', path.read_text("utf-8"))
    path.write_text(script, "utf-8")


def setup(app: Sphinx) -> None:
    app.add_js_file("book.js", loading_method="defer")
    app.connect("config-inited", configure)
    app.connect("html-page-context", unlink_unused, priority=990)
    when_built(app, guard_storage)
    when_built(app, delete_unused, priority=700)
