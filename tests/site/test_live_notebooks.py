"""What the launch button opens, in the JupyterLab that Binder runs."""

import os
import re
import shutil
import sys
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from axesbits import learn_axes
from axesbits._sources import FOLDERS, ROOT
from axesbits.data import station
from axesbits.site.repository import binder_address
from book import built
from exploring import agrees, find, move, readouts
from lab import jupyter_lab, run_all


@pytest.fixture(scope="module")
def launch(browser, tmp_path_factory):
    """AXESBITS_LAB_PYTHON names another environment's Python, such as a replay of Binder's install."""
    root = tmp_path_factory.mktemp("repository")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, root / folder)
    with jupyter_lab(root, os.environ.get("AXESBITS_LAB_PYTHON", sys.executable)) as server:

        def run(source):
            address = urlsplit(binder_address("https://github.com/owner/book", "HEAD", source))
            # Tall, because JupyterLab draws only the cells in view.
            page = browser.new_page(viewport={"width": 1200, "height": 12_000})
            page.set_default_timeout(120_000)
            page.goto(f"{server}/{parse_qs(address.query)['urlpath'][0]}?reset")
            run_all(page)
            return page

        yield run


def assert_reads_well(page):
    notebook = page.locator(".jp-NotebookPanel:visible")
    prose = "\n".join(
        notebook.locator(".jp-MarkdownCell .jp-RenderedHTMLCommon:visible, .myst:visible").all_inner_texts()
    )
    assert len(prose) > 1000
    assert not re.search(r"\{eval\}|:::|\{dropdown\}|\{admonition\}|f\"\{|Unknown (Role|Directive)", prose)
    assert notebook.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    return prose


@pytest.mark.parametrize("source", ["chapters/station.md", "chapters/ko/station.md"])
def test_a_chapter_opens_as_a_notebook_runs_and_its_slider_redraws(launch, source):
    page, learned = launch(source), learn_axes(station())
    explorer = find(page, "k")
    move(explorer, "k", 5)
    assert any(agrees(text, learned.error(station(1), 5)) for text in readouts(explorer).values())
    page.locator(".jp-MarkdownCell", has_text=f"{learned.error(station(1), 4):.3f}").first.wait_for()
    assert "'" + f"{learned.error(station(1), 4):.3f}" not in assert_reads_well(page)
    page.close()


def test_run_all_leaves_a_problems_solution_out_of_sight(launch):
    page = launch("exercises/problem-1.md")
    page.locator(".ab-self-check").wait_for()
    prose = assert_reads_well(page)
    assert "Where next" in prose
    assert "The wrong turn" not in prose
    assert "our_ledger_error" not in page.locator(".jp-NotebookPanel:visible").inner_text()
    page.close()


def test_a_downloaded_notebook_runs_in_an_empty_folder(site, tmp_path):
    text = built(site, "_sources/exercises/problem-1", "ko", ".ipynb").read_text("utf-8")
    ran = NotebookClient(nbformat.reads(text, 4), resources={"metadata": {"path": tmp_path}}).execute()
    assert "ab-picture" in nbformat.writes(ran)
