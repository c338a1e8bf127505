"""The self-check in the built page, with no kernel, says what Python says."""

from axesbits.classroom.questions import Number
from axesbits.words import speaking
from problem_fixtures import EVERY_PROBLEM, LANGUAGES, TYPED

SUBMIT_EACH = """(form, texts) => texts.map(text => {
    form.querySelector("input").value = text;
    form.requestSubmit();
    return [form.dataset.status, form.querySelector("[role=status] span").textContent];
})"""


def spellings(value):
    plain = [repr(value), f"{value:.2g}", f"{value:.3e}", f"{value:,.0f}", f"{value:,.3f}", f"{value:.1%}"]
    return [*plain, f"{value:.3f}".replace(".", ",").replace("-", "−"), repr(1.02 * value)]


@EVERY_PROBLEM
@LANGUAGES
def test_the_browser_agrees_with_python(visit, problem, language):
    page, textbook = visit(problem.page, language), problem.variant()
    numbers = [name for name, question in problem.questions.items() if isinstance(question, Number)]
    assert page.locator(".ab-self-check form").count() == len(numbers)
    for name in numbers:
        right, wrong = textbook.expected(name)
        values = [right, *(value for _, value in wrong)]
        texts = [*(text for value in values for text in spellings(value)), *TYPED, " "]
        shown = page.locator(f".ab-self-check [data-name={name}]").evaluate(SUBMIT_EACH, texts)
        with speaking(language):
            verdicts = [textbook.judge(name, text) for text in texts]
            assert shown == [[verdict.status, verdict.reply] for verdict in verdicts]
        assert shown[0][0] == "right"


@EVERY_PROBLEM
def test_the_browser_check_works_by_keyboard_on_a_phone(visit, problem):
    page, textbook = visit(problem.page, width=375, dark=True), problem.variant()
    name = next(name for name, question in problem.questions.items() if isinstance(question, Number))
    form = page.locator(f".ab-self-check [data-name={name}]")
    form.get_by_role("textbox", name=problem.label(name)).focus()
    page.keyboard.type(f"{textbook.expected(name).right:.6g}")
    page.keyboard.press("Enter")
    assert "Right." in form.get_by_role("status").inner_text()
    page.keyboard.type("x")
    assert form.get_by_role("status").inner_text() == ""
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert form.get_attribute("data-status") == "unreadable"
    assert page.locator(".ab-self-check").evaluate("box => box.getBoundingClientRect().right") <= 375
