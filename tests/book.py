"""The book's pages, for tests that cover every one."""

import yaml

from axesbits._sources import ROOT
from axesbits.words import LANGUAGES

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
PAGES = [TOC["root"], *(chapter["file"] for part in TOC["parts"] for chapter in part["chapters"])]
EVERY_PAGE = [(page, language) for language in LANGUAGES for page in PAGES]


def built(site, page, language, suffix=".html"):
    return site / ("" if language == "en" else language) / f"{page}{suffix}"
