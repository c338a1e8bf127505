"""What the worker runs, tried in this Python: output, errors, verdicts and practice sets."""

import json

import pytest

from axesbits.classroom import check, givens
from axesbits.classroom.page_cells import setup_source
from axesbits.classroom.problems import problem
from axesbits.site.python.session import MOST_CHARACTERS, MOST_LINES, Session
from working import solutions

PROBLEM = problem(7)
SOLVED = solutions(PROBLEM)


class Page:
    def __init__(self, practice=None):
        self.session = Session(lambda text, cut: self.sent.append((text, cut)))
        setup = setup_source(PROBLEM).replace("givens(7)", f"givens(7, practice={practice})")
        self.ask("begin", number=7, practice=practice, setup=setup)

    def ask(self, method, **arguments):
        self.sent = []
        return json.loads(self.session.answer(json.dumps([method, arguments])))

    def run(self, code, cell="a"):
        return self.ask("run", cell=cell, code=code, explanations={})

    def statuses(self, code, cell="a"):
        return [verdict["status"] for verdict in self.run(code, cell)["verdicts"]]

    @property
    def printed(self):
        return "".join(text for text, _ in self.sent)


@pytest.fixture
def page():
    return Page()


def test_printed_text_and_a_last_value_are_shown(page):
    page.run("print('한글', end='!')\np7.books + 1")
    assert page.printed == "한글!1001\n"


def test_a_reply_is_given_in_both_languages(page):
    replies = [verdict["reply"] for verdict in page.run(SOLVED["a"])["verdicts"]]
    assert replies == [{"en": "Right.", "ko": "맞았습니다."}] * 2


def test_an_answer_that_leaves_the_code_is_no_longer_right(page):
    assert page.statuses(SOLVED["a"]) == ["right", "right"]
    assert page.statuses("pass") == ["blank", "blank"]


def test_a_number_spoilt_by_a_changed_given_is_told_so(page):
    function, number = page.run("p7.sizes[0] += 400\n" + SOLVED["a"])["verdicts"]
    assert function["status"] == "right"
    assert number["status"] != "right"
    assert "has changed p7.sizes" in number["reply"]["en"]
    assert page.statuses(SOLVED["a"] + "\np7.sizes[0] += 400") == ["right", "right"]


def test_spoilt_givens_are_whole_at_the_next_run(page):
    page.run("p7.sizes[:] = 1\nnp = check = None")
    assert page.statuses(SOLVED["a"]) == ["right", "right"]


@pytest.mark.parametrize(
    ("code", "line", "message", "advice"),
    [
        ("x = 1\nx +", 2, "SyntaxError", None),
        ("def f():\nreturn 1", 2, "IndentationError", None),
        ("x = 1\nreturn x", 2, "SyntaxError", None),
        ("def f():\n    return np.ones(2) @ np.ones(3)\nf()", 2, "ValueError", None),
        ("\nab.coding_rate([[1.0]], -1)", 2, "ValueError", None),
        ("def f():\n    f()\nf()", 2, "RecursionError", None),
        ("raise SystemExit", 1, "SystemExit", None),
        ("x = ...\ny = x * 2", 2, "TypeError", "dots"),
        ("input()", 1, "EOFError", "input"),
        ("import no_such_package.plots", 1, "ModuleNotFoundError", "module"),
        ("def shelf_label_bits(sizes):\n    return sizes[99]", 2, "IndexError", None),  # raised in the check
    ],
)
def test_an_error_is_placed_at_the_students_own_line(page, code, line, message, advice):
    error = page.run(code)["error"]
    assert (error["cell"], error["line"], error["advice"]) == ("a", line, advice)
    assert error["source"] == code.splitlines()[line - 1].strip()
    assert error["message"].startswith(message)


def test_an_error_may_lie_in_an_earlier_cell(page):
    page.ask("restore", cell="a", code="print('again')\ndef half(x):\n    return x / 0")
    assert not page.printed
    error = page.run("half(1)", "b")["error"]
    assert (error["cell"], error["line"]) == ("a", 3)


def test_what_came_before_an_error_is_still_checked(page):
    assert page.statuses("label_bits_per_book = 1.75\n1 / 0") == ["blank", "right"]


@pytest.mark.parametrize("flood", ["for i in range(10**5): print(i)", "print('x' * 10**7)", "'x' * 10**7"])
def test_a_flood_is_cut(page, flood):
    assert page.statuses(f"label_bits_per_book = 1.75\n{flood}") == ["blank", "right"]
    assert 0 < len(page.printed) <= MOST_CHARACTERS
    assert page.printed.count("\n") <= MOST_LINES
    assert [cut for _, cut in page.sent].index(True) == len(page.sent) - 1


def test_a_call_of_check_gives_verdicts_in_any_cell(page):
    page.run(SOLVED["a"])
    assert page.statuses("check(p7, 'a')", "what-if") == ["right", "right"]


def test_a_practice_set_is_judged_on_its_own_numbers():
    page = Page(practice=5)
    assert page.statuses(SOLVED["a"]) == ["right", "right"]
    assert page.statuses("label_bits_per_book = 1.75")[1] != "right"
    described = page.ask("describe", expressions=["-p7.books"])
    assert described["values"] == {"-p7.books": f"−{givens(7, practice=5).books}"}


@pytest.mark.parametrize(
    "arguments", [{"practice": -1}, {"practice": "7"}, {"practice": 1, "parameters": {}}]
)
def test_a_practice_set_is_named_by_a_whole_number_alone(arguments):
    with pytest.raises(ValueError, match="whole number"):
        givens(7, **arguments)


def test_a_personal_check_does_not_miss_an_explanation_that_it_cannot_see():
    report = check(givens(7, PROBLEM.textbook), namespace={"label_bits_per_book": 1})
    assert "why_shelves" in report.verdicts
    assert "why_shelves" not in [line.name for line in report.lines]
