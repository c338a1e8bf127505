"""What the launch button opens, in the JupyterLab that Binder runs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from axesbits import learn_axes
from axesbits._sources import ROOT
from axesbits.data import station
from axesbits.site.repository import binder_address
from book import built
from exploring import agrees, find, move, readouts
from lab import jupyter_lab, run_all
from lite import type_into

PAGES = ("chapters/station.md", "chapters/ko/station.md", "exercises/problem-1.md")


@pytest.fixture(scope="module")
def launch(browser, tmp_path_factory):
    """Binder's own postBuild, on a repository of three pages.

    AXESBITS_LAB_PYTHON names another environment's Python, such as a replay of Binder's install.
    """
    root, python = (
        tmp_path_factory.mktemp("repository"),
        os.environ.get("AXESBITS_LAB_PYTHON", sys.executable),
    )
    shutil.copytree(ROOT / "code", root / "code")
    for source in PAGES:
        (root / source).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / source, root / source)
    env = os.environ | {
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(root / "code"),
        "JUPYTER_CONFIG_DIR": str(tmp_path_factory.mktemp("settings")),
    }
    subprocess.run([ROOT / "binder/postBuild"], cwd=root, env=env, check=True)
    with jupyter_lab(root, python) as server:

        def open_page(source):
            address = urlsplit(binder_address("https://github.com/owner/book", "HEAD", source))
            # Tall, because JupyterLab draws only the cells in view.
            page = browser.new_page(viewport={"width": 1200, "height": 12_000})
            page.set_default_timeout(120_000)
            page.goto(f"{server}/{parse_qs(address.query)['urlpath'][0]}?reset")
            page.locator(".myst blockquote", has_text="Run All Cells").wait_for()
            return page

        yield open_page


def quoting(page, text):
    return page.locator(".jp-MarkdownCell .myst", has_text=text).first


def assert_reads_well(page):
    notebook = page.locator(".jp-NotebookPanel:visible")
    prose = "\n".join(
        notebook.locator(".jp-MarkdownCell .jp-RenderedHTMLCommon:visible, .myst:visible").all_inner_texts()
    )
    assert len(prose) > 1000
    assert not re.search(r"\{eval\}|:::|\{dropdown\}|\{admonition\}|f\"\{|Unknown (Role|Directive)", prose)
    assert notebook.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    return prose


def test_a_chapter_opens_with_its_numbers_and_runs_and_its_slider_redraws(launch):
    page, learned = launch("chapters/station.md"), learn_axes(station())
    error = f"{learned.error(station(1), 4):.3f}"
    quoting(page, error).wait_for()
    assert f"'{error}" not in assert_reads_well(page)

    run_all(page)
    explorer = find(page, "k")
    move(explorer, "k", 5)
    assert any(agrees(text, learned.error(station(1), 5)) for text in readouts(explorer).values())
    prose = assert_reads_well(page)
    assert error in prose
    assert f"'{error}" not in prose
    page.close()


def test_a_korean_chapter_opens_with_its_numbers_and_run_all_refreshes_them_after_an_edit(launch):
    page, learned = launch("chapters/ko/station.md"), learn_axes(station())
    quoting(page, f"{learned.error(station(1), 4):.3f}").wait_for()
    assert_reads_well(page)
    cell = page.locator(".jp-CodeCell", has_text="station(seed=1)").first
    type_into(cell, "\n".join(cell.locator(".cm-line").all_text_contents()).replace("(seed=1)", "(seed=5)"))
    run_all(page)
    quoting(page, f"{learned.error(station(5), 4):.3f}").wait_for()
    assert_reads_well(page)
    page.close()


def test_a_problem_opens_with_its_statement_and_run_all_leaves_the_solution_out_of_sight(launch):
    page = launch("exercises/problem-1.md")
    quoting(page, "(a)").wait_for()
    assert_reads_well(page)
    run_all(page)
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
