"""The file picker: its Python side, the static page, and a real JupyterLab."""

import shlex

import nbformat
import pytest

from axesbits.book.your_data import samples
from axesbits.data import lines
from axesbits.files.hourly import read_days
from axesbits.files.picker import file_picker
from axesbits.words import say, speaking
from file_makers import DAYS, readings, save
from lab import jupyter_lab, run_all

NAME = "<img src=x onerror=alert(1)> it's"
ROWS = [
    ["time", "stop", "n"],
    *([t, stop, n + extra] for t, n in readings() for extra, stop in enumerate([NAME, "B"])),
]


@pytest.fixture
def choose(tmp_path):
    def upload(kind, rows, name="a.csv"):
        picker, replies = file_picker(kind), []
        picker.form.send = replies.append

        def ask(what, options="", buffers=(), **details):
            message = {"ask": what, "id": 1, "options": options, **details}
            picker.form._handle_custom_msg(message, buffers)
            return replies.pop()

        content = save(tmp_path / "a.csv", rows).read_bytes()
        for offset in range(0, len(content), 1000):
            ask("store", name=name, offset=offset, buffers=[memoryview(content[offset : offset + 1000])])
        return picker, lambda options="": ask("read", options)

    return upload


def test_an_answer_replaces_the_option_that_it_corrects(choose):
    picker, read = choose("days", ROWS, "../../a.csv")
    answer = read("--where stop=img")["answers"][0]
    assert shlex.split(answer["options"]) == ["--where", f"stop={NAME}"]
    assert "error" not in read(answer["options"])
    assert (picker.data.days == DAYS).all()
    assert picker.data.file == "_.._a.csv"
    for options in ("--nonsense", "--value 'open"):
        assert "cannot be read" in read(options)["error"]
    assert (picker.data, len(picker.children)) == (None, 1)


def test_points_in_korean_with_text_kept_as_text(choose):
    with speaking("ko"):
        picker, read = choose("points", [[NAME, "y", "z"], *lines(per_line=5)[0].tolist()])
        assert "열이 없습니다" in read("--columns w")["error"]
        read("--centred --eps 0.1")
    assert "3차원의 점 15개" in picker.children[1].value
    assert "<img" not in picker.children[1].value


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_sample_has_the_faults_that_the_page_describes(language):
    with speaking(language):
        counts = read_days(samples.counts_file(), where={"stop": "Central"})
    assert counts.dropped["incomplete"] == len(samples.OUTAGES) + len(samples.SPOILT)
    assert (counts.account.repeats, set(counts.account.missing)) == (24, {"absent", "text", "negative"})


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_static_page_says_that_it_needs_a_kernel(visit, language):
    pickers = visit("chapters/your-data", language).locator(".ab-picker").all()
    assert len(pickers) == 2
    for picker in pickers:
        with speaking(language):
            assert picker.get_by_role("status").inner_text() == say("your_data.picker.no_kernel")
        assert picker.locator("button").first.is_disabled()


def test_in_jupyterlab(browser, tmp_path):
    cell = nbformat.v4.new_code_cell("from axesbits.files.picker import file_picker\nfile_picker()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "pick.ipynb")
    padded = save(
        tmp_path / "big.csv", [[*row, "x" * 17_000 * (row is not ROWS[0]) or "note"] for row in ROWS]
    )
    assert padded.stat().st_size > 11e6  # more than one message to a kernel can hold

    with jupyter_lab(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(f"{address}/lab/tree/pick.ipynb")
        run_all(page)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a file").click()
        chooser.value.set_files(padded)
        page.get_by_role("button", name=f"--where stop={NAME}").click()
        assert f"{DAYS.sum():,}" in page.locator(".ab-report").first.inner_text()
        page.locator("[data-explorer=k] svg").first.wait_for()

        page.get_by_label("Options, as on the command line").fill("--repeats sum")
        page.keyboard.press("Enter")
        page.get_by_text(f"{2 * DAYS.sum() + DAYS.size:,}").wait_for()
        assert page.locator(".ab-explorer").count() == 1
