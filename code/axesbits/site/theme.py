"""The site's look: its title, styles and scripts."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from axesbits.words import say, speaking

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


def setup(app: Sphinx) -> None:
    app.add_css_file("book.css", priority=900)
    app.add_js_file("book.js", loading_method="defer")
    app.connect("config-inited", configure)
