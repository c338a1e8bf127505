"""Running code in the page. The tests share one page, and so one Python."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from axesbits.classroom.problems import problem
from axesbits.words import say
from browsing import Visitor, unfold
from working import cell, code_in, run, settle, solutions, type_answer, verdicts, write

PROBLEM = problem(7)
SOLVED = solutions(PROBLEM)
BOTH_RIGHT = {"shelf_label_bits": "right", "label_bits_per_book": "right"}


@pytest.fixture(scope="module")
def page(browser, address):
    with Visitor(browser) as visitor:
        yield visitor.open(address(PROBLEM.page), width=375, height=667, dark=True)


def test_a_part_is_typed_and_run_by_keyboard_alone(page):
    write(page, "a", "def shelf_label_bits(sizes):")
    page.keyboard.type("\nshare = sizes / sizes.sum()\nreturn -share @ np.log(share)\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("label_bits_per_book = 1.75")
    assert code_in(page, "a").splitlines()[2:] == [
        "    return -share @ np.log(share)",
        "label_bits_per_book = 1.75",
    ]
    assert cell(page, "a").locator(".ab-keyword").all_inner_texts() == ["def", "return"]
    page.keyboard.press("Shift+Enter")
    settle(page)
    assert verdicts(page, "a") == {"shelf_label_bits": "wrong_turn", "label_bits_per_book": "right"}
    assert say("check.hint.nats") in cell(page, "a").inner_text()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.matches('.ab-run')")


def test_a_reply_is_brought_onto_a_phones_screen(page):
    write(page, "a", SOLVED["a"] + "\nprint('one\\ntwo\\nthree')")
    cell(page, "a").locator(".ab-run").evaluate(
        "node => node.scrollIntoView({block: 'end', behavior: 'instant'})"
    )
    assert "three" in run(page, "a")
    last = cell(page, "a").locator(".ab-verdicts").element_handle()
    page.wait_for_function("node => node.getBoundingClientRect().bottom <= innerHeight", arg=last)


def test_an_error_leads_to_its_line_and_stays_text(page):
    shown = run(page, "b", "x = 1\nprint('<b>bold</b>')\nraise ValueError('<img src=x>')\ny = 2")
    assert "<b>bold</b>" in shown
    assert "ValueError: <img src=x>" in shown
    assert cell(page, "b").locator(".ab-blamed").inner_text().startswith("raise")
    cell(page, "b").get_by_role("button", name="Line 3").click()
    page.keyboard.type("#")
    assert code_in(page, "b").splitlines()[2].endswith("#")
    assert say("workbench.edited") in cell(page, "b").inner_text()


@pytest.mark.parametrize("code", ["import matplotlib.pyplot as plt", "from scipy import linalg"])
def test_a_missing_package_is_sent_to_where_it_works(page, code):
    unfold(page)
    assert "work in Binder" in run(page, "what-if", code)


def test_all_of_numpy_that_a_student_may_want_is_there(page):
    unfold(page)
    code = "import numpy.ma, numpy.polynomial, numpy.testing\nfloat(np.median(np.fft.rfft([1, 1]).real))"
    assert run(page, "what-if", code) == "1.0\n"


def test_stop_ends_a_flooding_loop_and_loses_nothing(page):
    run(page, "a", SOLVED["a"])
    endless = "while True: print('again')"
    write(page, "b", endless)
    cell(page, "b").locator(".ab-run").click()
    cell(page, "b").get_by_text(say("workbench.cut")).wait_for()
    cell(page, "b").get_by_role("button", name="Stop").click()
    settle(page)
    assert say("workbench.halted.stopped") in cell(page, "b").inner_text()
    assert code_in(page, "b") == endless
    assert verdicts(page, "a") == BOTH_RIGHT
    # The new Python knows (a) again, and does not run the loop unasked.
    assert run(page, "c", "print(shelf_label_bits(p7.sizes))").startswith("1.75")


def test_code_is_never_said_to_be_unanswered_beside_a_box_that_is_right(page):
    assert type_answer(
        page, "bits_saved_per_book", str(PROBLEM.variant().expected("bits_saved_per_book").right)
    )
    assert say("workbench.right_in_box") in run(page, "e", "height_saving = lambda *given: 0")
    assert say("check.untouched") not in page.locator("article").inner_text()


def test_the_model_answer_opens_once_an_explanation_is_written(page):
    why, model = page.locator(".ab-why"), say("problem7.model.why_shelves")
    assert why.get_by_role("button").is_disabled()
    why.get_by_label(PROBLEM.label("why_shelves")).fill("They buy nothing.")
    assert model not in why.inner_text()
    why.get_by_role("button").click()
    assert model in why.inner_text()


def test_a_used_workbench_fits_a_phone_and_passes_the_accessibility_rules(page):
    run(page, "a", "label_bits_per_book = 2\nprint('wide ' * 80)\n1 / 0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    results = Axe().run(page, context=".ab-cell, .ab-bar")
    assert not results.violations_count, results.generate_report()
