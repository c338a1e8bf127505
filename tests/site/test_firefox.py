"""Smoke tests in the system's Firefox, which Mozilla's Marionette drives with no other program."""

import os
import shutil

import pytest
from ephemeral_port_reserve import reserve
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import axesbits as ab
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Number
from axesbits.data import station
from book import built
from browsing import served
from exploring import agrees
from working import solutions

NO_FIREFOX = (
    "Firefox was not found. Install it (Debian: apt-get install firefox-esr), or set FIREFOX to its path."
)
PATIENCE = 180  # seconds
PREFERENCES = {"devtools.console.stdout.content": True}  # a page's uncaught errors go to the log


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """The browser and its log. Each search for an element waits for it."""
    if not (path := os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    folder = tmp_path_factory.mktemp("firefox")
    options = {"prefs": PREFERENCES, "workspace": str(folder), "gecko_log": str(folder / "log")}
    driver = Marionette(bin=path, port=reserve(), headless=True, **options)
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE
        yield driver, folder / "log"
    finally:
        driver.cleanup()


@pytest.fixture
def read(firefox, site):
    """Open a served page. The test fails on an error in any of its scripts."""
    driver, log = firefox
    with served(site) as address:

        def open_page(name, language):
            driver.navigate(f"{address}/{built(site, name, language).relative_to(site).as_posix()}")
            return driver

        yield open_page
        lines = log.read_text("utf-8").splitlines()
        assert [line for line in lines if line.startswith(f"JavaScript error: {address}")] == []


def one(parent, selector):
    return parent.find_element(By.CSS_SELECTOR, selector)


def texts(parent, selector):
    return [each.get_property("textContent") for each in parent.find_elements(By.CSS_SELECTOR, selector)]


def test_a_page_of_text_is_laid_out(read):
    page = read("chapters/browser-notebook", "ko")
    assert "브라우저에서 과제 풀기" in one(page, "article h1").text
    assert one(page, "article .ab-lite a").is_displayed()
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_formulas_show_and_an_explorer_moves(read):
    page = read("chapters/station", "en")
    assert one(page, "article .math svg").rect["width"] > 0
    explorer = one(page, '.ab-explorer[data-explorer="k"]')
    handle, drawing = one(explorer, '[data-control="k"]'), one(explorer, ".ab-canvas")
    before = drawing.get_property("innerHTML")
    handle.send_keys(Keys.ARROW_RIGHT * 2)
    error = ab.learn_axes(station()).error(station(1), int(float(handle.get_attribute("aria-valuenow"))))
    assert any(text and agrees(text, error) for text in texts(explorer, "output[data-readout]"))
    assert drawing.get_property("innerHTML") != before


def test_a_typed_answer_is_judged_and_a_part_runs(read):
    shelves = problem(7)
    page = read(shelves.page, "en")
    name = next(name for name, question in shelves.questions.items() if isinstance(question, Number))
    box, right = one(page, f".ab-self-check [data-name={name}]"), shelves.variant().expected(name).right
    for answer, status in ((right + 100, "wrong"), (right, "right")):
        one(box, "input").clear()
        one(box, "input").send_keys(f"{answer:.6g}{Keys.ENTER}")
        assert box.get_attribute("data-status") == status

    part = one(page, '.ab-cell[data-cell="a"]')
    one(part, ".cm-content").click()
    page.execute_script(
        "document.execCommand('selectAll'); document.execCommand('insertText', false, arguments[0])",
        [solutions(shelves)["a"]],
    )
    one(part, ".ab-run").click()
    one(part, ".ab-verdicts li")
    Wait(page, PATIENCE).until(lambda _: part.get_attribute("data-state") != "busy")
    rows = part.find_elements(By.CSS_SELECTOR, ".ab-verdicts li")
    assert {row.get_attribute("data-status") for row in rows} == {"right"}
