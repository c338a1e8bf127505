"""Finding one's way round the site: menu, search, hosting and print."""

import io
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from pypdf import PdfReader

from axesbits.classroom.problems import problem, problem_numbers
from axesbits.words import LANGUAGES, entries, say, speaking
from browsing import Visitor
from exploring import find, move, readouts

LABELS = """() => [...document.querySelectorAll("body *:not(script, style, .math *, pre *, code *)")]
    .flatMap(e => [
        ...["title", "aria-label", "placeholder", "data-tooltip", "data-bs-original-title"]
            .map(name => e.getAttribute(name)),
        e.closest("article") || e.children.length > 1 ? "" : e.textContent,
    ])"""


def search(visit, language, query):
    page = visit("search", language)
    page.locator("main input[name=q]").fill(query)
    page.keyboard.press("Enter")
    page.locator(".search-summary", has_text=re.compile(".")).wait_for()
    links = page.locator("ul.search a").evaluate_all("links => links.map(link => link.pathname)")
    return {link.rsplit("/")[-1].removesuffix(".html") for link in links}


def printed_text(page):
    return "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_phone_menu_opens_by_keyboard(visit, language):
    page = visit("chapters/station", language, width=375)
    link = page.locator('nav.bd-links a[href="merging.html"]')
    page.locator("button.primary-toggle").press("Enter")
    link.click()
    page.wait_for_url("**/merging.html")


@pytest.mark.parametrize(
    ("word", "particle", "expected"),
    [
        ("하루", "를", "station"),
        ("오차", "는", "station"),
        ("공분산", "이", "symmetry"),
        ("허용 오차", "가", "staircase"),
    ],
)
def test_korean_search_ignores_particles(visit, site, word, particle, expected):
    with_word = {
        path.stem
        for path in (site / "ko/_sources").glob("*/*.ipynb")
        if re.search(rf"(?<![가-힣]){word}", path.read_text("utf-8").split('"cell_type": "code"')[0])
    }
    found = search(visit, "ko", word)
    assert found >= with_word | {expected}
    assert search(visit, "ko", word + particle) >= with_word | {expected}


def test_english_search(visit):
    assert "symmetry" in search(visit, "en", "circulant")


def test_the_korean_frame_has_no_english_labels(visit):
    page = visit("chapters/station", "ko")
    labels = page.evaluate(LABELS)
    english = {
        text.strip()
        for text in labels
        if text and re.search("[a-z]{3}", text) and not re.search("[가-힣]", text)
    }
    assert english <= {entries("site")["twin"]["ko"], "Ctrl", "Ctrl+K", ".ipynb", ".pdf"}


def test_the_site_works_from_a_zip_and_under_a_sub_path(browser, site, tmp_path):
    shutil.unpack_archive(shutil.make_archive(tmp_path / "book", "zip", site), tmp_path / "some course/책")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, Visitor(browser) as visitor:
        Thread(target=server.serve_forever, daemon=True).start()
        for root in (tmp_path.as_uri(), f"http://127.0.0.1:{server.server_port}"):
            page = visitor.open(f"{root}/some course/책/chapters/intro.html")
            page.goto(f"{root}/some course/책/index.html", wait_until="commit")
            page.locator('nav.bd-links a[href="station.html"]').click()
            page.locator("a.ab-twin").click()
            page.wait_for_url("**/ko/chapters/station.html")
            explorer = find(page, "k")
            before = readouts(explorer)
            move(explorer, "k", 9)
            assert readouts(explorer) != before
        server.shutdown()


def test_print_shows_an_explorers_opening_state_and_then_restores_the_readers(visit):
    page = visit("chapters/station", dark=True)
    explorer = find(page, "k")
    opening = printed_text(page)
    assert all(value in opening for value in readouts(explorer).values())
    assert say("site.show_code") not in opening
    move(explorer, "k", 11)
    moved = readouts(explorer)
    assert printed_text(page) == opening
    assert readouts(explorer) == moved
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_problem_sheet_prints_every_problem_and_no_solution(visit, language):
    page = visit("chapters/problem-sheet", language)
    text = "".join(printed_text(page).split())
    with speaking(language):
        assert all("".join(problem(n).title.split()) in text.replace("’", "'") for n in problem_numbers())
    assert problem_numbers() == list(range(1, 10))
    assert page.locator("article details, article .cell_input").count() == 0


def test_a_solution_stays_folded_until_it_is_asked_for(visit):
    page = visit("exercises/problem-1")
    picture = page.locator(".ab-solution .ab-picture").first
    assert not picture.is_visible()
    assert "The wrong turn" not in printed_text(page)
    page.locator(".ab-solution > summary").press("Enter")
    assert picture.is_visible()
