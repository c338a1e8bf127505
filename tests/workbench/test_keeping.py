"""A student's work is kept, and Python costs nothing until it is wanted."""

import json
import re

import nbformat
import pytest

from axesbits.classroom import check
from axesbits.classroom.problems import problem
from axesbits.classroom.questions import Number
from axesbits.words import say
from book import built
from browsing import Files, served
from working import box, cell, code_in, run, settle, solutions, type_answer, verdicts, write

PROBLEM = problem(7)
SOLVED = solutions(PROBLEM)
NAME = "label_bits_per_book"
BLOCK = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
)
FILL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"

# What the first version of the stored format holds. Never edit it: readers' browsers have work like this.
FORMAT_1 = {
    "code:a": "label_bits_per_book = 1.75",
    "ran:a": "label_bits_per_book = 1.75",
    "why:why_shelves": "Nothing.",
    "done": True,
    "answers:textbook:typed:label_bits_own_shelf": {"text": "9.966", "status": "right"},
    "answers:textbook:result:a": {
        "code": ["label_bits_per_book = 1.75"],
        "output": "hello\n",
        "error": None,
        "verdicts": [{"name": NAME, "status": "right", "reply": {"en": "Right.", "ko": "맞았습니다."}}],
    },
}


def typed(page, name):
    return box(page, name).locator("input").input_value(), box(page, name).get_attribute("data-status")


def test_work_survives_a_reload_back_and_the_other_edition_until_it_is_reset(turn_to, address):
    page = turn_to(address(PROBLEM.page))
    starter = code_in(page, "a")
    stored = {f"axesbits:1:7:{field}": json.dumps(value) for field, value in FORMAT_1.items()}
    page.evaluate("stored => Object.assign(localStorage, stored)", stored | {"axesbits:1:8:done": "true"})
    page.reload()
    write(page, "b", "unfinished = '한글'")
    type_answer(page, NAME, "3")

    def assert_kept(right):
        assert [code_in(page, "a"), code_in(page, "b")] == [FORMAT_1["code:a"], "unfinished = '한글'"]
        assert re.search(f"hello.*{NAME} {right}", cell(page, "a").locator(".ab-result").inner_text(), re.S)
        assert page.locator(".ab-why textarea").input_value() == "Nothing."
        assert [typed(page, NAME), typed(page, "label_bits_own_shelf")] == [
            ("3", "wrong"),
            ("9.966", "right"),
        ]

    page.reload()
    assert_kept("Right")
    page.goto(address(PROBLEM.page, "ko"))
    assert_kept("맞았습니다")
    page.go_back()
    assert_kept("Right")

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.locator(".ab-reset").click()
    assert_kept("Right")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".ab-reset").click()
    assert (code_in(page, "a"), verdicts(page, "a"), typed(page, NAME)) == (starter, {}, ("", None))
    assert page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('axesbits'))") == [
        "axesbits:1:8:done"
    ]


def test_two_tabs_keep_each_others_work(turn_to, address):
    one = turn_to(address(PROBLEM.page))
    other = one.context.new_page()
    other.goto(address(PROBLEM.page, "ko"))
    write(one, "a", "first = 1")
    write(other, "b", "second = 2")
    type_answer(other, NAME, "1.75")
    cell(one, "b").get_by_text("second").wait_for()
    write(one, "c", "third = 3")
    other.close()
    one.reload()
    assert [code_in(one, letter) for letter in "abc"] == ["first = 1", "second = 2", "third = 3"]
    assert typed(one, NAME) == ("1.75", "right")


@pytest.mark.parametrize("script", [BLOCK, FILL], ids=["blocked", "full"])
def test_storage_that_fails_is_said_once_and_the_page_works_on(student, address, script):
    page = student.open(address(PROBLEM.page), first=script)
    student.faults.clear()  # the theme complains as it loads, for it too wants storage
    write(page, "a", "x = 1")
    assert type_answer(page, NAME, "1.75") == "right"
    warning = page.get_by_role("alert").filter(has_text=say("workbench.blocked"))
    warning.get_by_role("button").click()
    write(page, "b", "y = 2")
    assert not warning.count()
    assert code_in(page, "a") == "x = 1"


def test_from_disk_typed_answers_finish_a_problem_and_run_says_how_to_serve(turn_to, site):
    page = turn_to(built(site, PROBLEM.page, "en").as_uri())
    assert "axesbits serve" in run(page, "a")
    for name, question in PROBLEM.questions.items():
        if isinstance(question, Number):
            assert not page.locator(".ab-done").count()
            assert type_answer(page, name, f"{PROBLEM.variant().expected(name).right:.5g}") == "right"
    page.reload()
    assert typed(page, NAME) == ("1.75", "right")
    page.goto(built(site, "exercises/problem-4", "ko").as_uri())
    assert page.locator("a:has(.ab-done)").get_attribute("href").endswith("problem-7.html")


def test_a_page_of_text_shows_the_marks_and_loads_no_editor(turn_to, address):
    page = turn_to(address("chapters/glossary"))
    page.evaluate("localStorage['axesbits:1:3:done'] = 'true'")
    page.reload()
    assert page.locator("a:has(.ab-done)").get_attribute("href").endswith("problem-3.html")
    assert not [url for url in page.requested if "workbench" in url]


def test_the_editors_take_exactly_the_room_that_was_kept_for_them(student, address):
    page = student.open(address(PROBLEM.page))
    heights = (
        "() => [...document.querySelectorAll('.tag_starter, .ab-choice')].map(node => node.offsetHeight)"
    )
    with_editors = page.evaluate(heights)
    page.route("**/workbench.js*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    assert not page.locator(".cm-editor").count()
    assert page.evaluate(heights) == pytest.approx(with_editors, abs=1)


def test_python_is_fetched_at_the_first_run_and_kept_and_the_work_downloads(student, site):
    fetched, broken = [], []

    class Noting(Files):
        def do_GET(self):
            fetched.append(self.path)
            if broken and ".whl" in self.path:
                return self.send_error(503)
            return super().do_GET()

    with served(site, Noting) as root:
        page = student.open(f"{root}/exercises/problem-4.html")
        write(page, "a", "print(1 + 1)")
        assert not [path for path in fetched if path.startswith("/python/")]
        broken.append(True)
        assert "could not be loaded" in run(page, "a")
        student.faults.clear()
        broken.clear()
        cell(page, "a").locator(".ab-run").click()
        cell(page, "a").locator("progress").wait_for()
        settle(page)
        assert cell(page, "a").locator(".ab-printed").inner_text() == "2\n"

        fetched.clear()
        page.goto(f"{root}/ko/{PROBLEM.page}.html")
        page.locator(".ab-draw").click()
        settle(page)
        assert not [path for path in fetched if re.search(r"\.(wasm|zip|whl)", path)]

        page.reload()  # the practice set is shown again, with no Python
        seed = re.search(r"\d+", page.locator(".ab-practice[aria-pressed=true]").inner_text())[0]
        assert f"givens(7, practice={seed})" in page.locator(".tag_setup").inner_text()
        assert "교재의 수입니다" in page.locator(".ab-whose:visible").first.inner_text()
        for letter, code in SOLVED.items():
            write(page, letter, code)
        page.locator(".ab-why textarea").fill(explanation := 'It is "free",\n\\ 한글')
        type_answer(page, NAME, '"2"')
        books = page.locator(".ab-given-0").first.inner_text()
        with page.expect_download() as download:
            page.locator(".ab-download").click()
        notebook = nbformat.read(download.value.path(), 4)

    nbformat.validate(notebook)
    assert books in notebook.cells[2].source
    assert "⟦" not in notebook.cells[2].source
    exec("\n".join(each.source for each in notebook.cells if each.cell_type == "code"), names := {})
    assert f"practice={seed}" in notebook.cells[1].source
    assert check(names["p7"], namespace=names).passed
    assert (names["why_shelves"], names["typed_answers"]) == (explanation, {NAME: '"2"'})
