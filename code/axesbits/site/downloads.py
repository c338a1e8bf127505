"""Downloads from a page on disk, where a browser shows a linked file instead of saving it.

Such a page may not read other files either, but may run them. So each download has a twin that is a script.
"""

import json
from pathlib import Path

from sphinx.application import Sphinx

from axesbits.site.published import when_built


def write_twins(app: Sphinx) -> None:
    for page in app.env.found_docs:
        for ending in ("ipynb", "md"):
            path = Path(app.outdir, "_sources", f"{page}.{ending}")
            text = json.dumps(path.read_text("utf-8"))
            Path(f"{path}.js").write_text(f"document.currentScript.save({text});\n", "utf-8")


def setup(app: Sphinx) -> None:
    app.add_js_file("downloads.js", loading_method="defer")
    when_built(app, write_twins)
