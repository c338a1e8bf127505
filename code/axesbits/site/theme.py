"""The site's look, and the theme's own labels in the edition's language."""

from gettext import NullTranslations
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from axesbits.words import entries, say, speaking

HERE = Path(__file__).parent


def configure(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(HERE / "static"))
    config.templates_path.append(str(HERE / "templates"))
    config.html_favicon = str(HERE / "static" / "icon.svg")
    config.html_context["default_mode"] = "auto"  # unset, the theme logs an error
    with speaking(config.language):
        config.project = config.html_title = say("site.title")
        config.nb_code_prompt_show, config.nb_code_prompt_hide = say("site.show_code"), say("site.hide_code")
        config.html_theme_options["search_bar_text"] = say("site.search")
        config.html_theme_options["extra_footer"] = say("site.footer")


class Labels(NullTranslations):
    """The catalogue's `theme` topic, for labels that the theme leaves in English or words badly."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.known = {entry["en"]: entry[language] for entry in entries("theme").values()}

    def gettext(self, message: str) -> str:
        return self.known.get(message) or super().gettext(message)


def translate_templates(app: Sphinx) -> None:
    if app.builder.format == "html":
        labels = Labels(app.config.language)
        labels.add_fallback(app.translator)
        app.builder.templates.environment.install_gettext_translations(labels)  # type: ignore[attr-defined]


def drop_repeated_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Jupyter Book announces its configuration twice, so some scripts are listed twice."""
    scripts = context["script_files"]
    scripts[:] = {(script.filename, str(script.attributes)): script for script in scripts}.values()


def setup(app: Sphinx) -> None:
    app.add_css_file("book.css", priority=900)
    app.add_js_file("book.js", loading_method="defer")
    app.connect("config-inited", configure)
    app.connect("builder-inited", translate_templates)
    app.connect("html-page-context", drop_repeated_scripts, priority=900)
