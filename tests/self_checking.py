"""The self-check in the built page, with no kernel, says what Python says."""

from axesbits.classroom.questions import Number
from axesbits.words import LANGUAGES, speaking
from problem_fixtures import TYPED

RIGHT = {"en": "Right.", "ko": "맞았습니다."}
SUBMIT_EACH = """(form, texts) => texts.map(text => {
    form.querySelector("input").value = text;
    form.requestSubmit();
    return [form.dataset.status, form.querySelector("[role=status] span").textContent];
})"""


def spellings(value, language):
    """The value in full, and this edition's half of the other ways to write it."""
    others = [f"{value:.2g}", f"{value:.3e}", f"{value:,.0f}", f"{value:,.3f}", f"{value:.1%}"]
    others += [f"{value:.3f}".replace(".", ",").replace("-", "−"), repr(1.02 * value)]
    return [repr(value), *others[LANGUAGES.index(language) :: len(LANGUAGES)]]


def assert_agrees_with_python(page, textbook, name, language, others):
    right, wrong = textbook.expected(name)
    values = [right, *(value for _, value in wrong)]
    texts = [*(text for value in values for text in spellings(value, language)), *others, " "]
    shown = page.locator(f".ab-self-check [data-name={name}]").evaluate(SUBMIT_EACH, texts)
    verdicts = [textbook.judge(name, text) for text in texts]
    assert shown == [[verdict.status, verdict.reply] for verdict in verdicts]
    assert shown[0][0] == "right"


def assert_works_by_keyboard(page, textbook, name, language):
    form, right = page.locator(f".ab-self-check [data-name={name}]"), f"{textbook.expected(name).right:.6g}"
    form.get_by_role("textbox", name=textbook.problem.label(name)).focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(right)
    page.keyboard.press("Enter")
    assert form.get_attribute("data-status") == "right"
    assert RIGHT[language] in form.get_by_role("status").inner_text()
    page.keyboard.type("x")
    assert form.get_by_role("status").inner_text() == ""
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert form.get_attribute("data-status") == "unreadable"


def assert_self_check_works(page, problem, language):
    """This hides the page, so it comes last."""
    textbook, width = problem.variant(), page.viewport_size["width"]
    numbers = [name for name, question in problem.questions.items() if isinstance(question, Number)]
    assert page.locator(".ab-self-check form").count() == len(numbers)
    with speaking(language):
        assert_works_by_keyboard(page, textbook, numbers[0], language)
        assert page.locator(".ab-self-check").evaluate("box => box.getBoundingClientRect().right") <= width
        page.add_style_tag(content="body { display: none !important }")  # or each reply lays the page out
        for turn, name in enumerate(numbers):  # the boxes of a page share out the odd spellings
            assert_agrees_with_python(page, textbook, name, language, list(TYPED)[turn :: len(numbers)])
