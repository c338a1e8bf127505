"""One class, in which every student has a mishap, is graded once in real kernels."""

import contextlib
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from html import escape
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from openpyxl import load_workbook

from accessibility import serious_faults_in
from axesbits.classroom.problems import problem
from axesbits.words import say
from processes import is_running
from teaching_kit import SECRET, Work, command, read_rows, snapshot

pytestmark = pytest.mark.slow

A, B, C = "def ledger_error", "def ledger_entry", "def park_error"
MARKUP = "<script>alert(1)</script>"
SLEEPER = """import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True)"""
BRIM = "import psutil; hoard = np.ones((598_000_000 - psutil.Process().memory_info().rss) // 8)"

EATER = """import threading, time
def eat(hoard=[]):
    for _ in range(120): hoard.append(np.ones(10**6)); time.sleep(0.005)
kept, riders_added = riders_added, 0
threading.Thread(target=eat, name="eater").start()
threading.Thread(target=time.sleep, args=[600]).start()
while "eater" in str(threading.enumerate()): time.sleep(0.05)
else: riders_added = kept"""
FILLER = "for n in range(600): open(f'{n}.bin', 'wb').write(bytes(10**5))"
DISK_FULL = "raise OSError(errno.ENOSPC, 'No space left on device')"
# These are right in Jupyter, and in no plainer way of running them.
AS_IN_JUPYTER = [
    "%%writefile mine.py\nTHOUSAND = 1000",
    "import asyncio, helper, mine\nawait asyncio.sleep(0)",
    "4 * helper.same(added) * mine.THOUSAND",
    "riders_added = _",
    *["riders_added = riders_added / 2"] * 2,
]


def instead_of_b(code):
    def edit(work):
        work.cell(B)["source"] = code
        return work

    return edit


def as_in_jupyter(work):
    work.notebook["metadata"] |= {
        "kernelspec": {"name": "python", "display_name": "Python (Pyodide)"},
        "colab": {},
    }
    for source in ["riders_added = 0", *AS_IN_JUPYTER]:
        work.add(source)
    return work


def met_by(trouble, times):
    """Trouble that is not the student's doing strikes the last answer, in the first runs of the notebook."""
    code = f"""import errno, os, signal
kept, riders_added = riders_added, 0
with open(os.path.join(os.environ["COUNTERS"], "{trouble[:2]}{times}"), "ab", buffering=0) as runs:
    if runs.tell() + runs.write(b".") <= {times}: {trouble}
    riders_added = kept"""
    return lambda work: work.add(code)


def reshuffle(work):
    work.notebook["metadata"]["kernelspec"] = {"name": "some-conda-env", "display_name": "Other"}
    return work.add(work.cell(A)["source"]).add("scratch = 1").add(work.starters[2]).reverse()


# Each with the parts that it may cost, and what the feedback says of it.
MISHAPS = {
    "renamed": (Work.strip, "", ""),
    "reshuffled": (reshuffle, "", ""),
    "seed": (lambda work: work.replace(r"seed': \d+", "seed': 0"), "", ""),
    "error": (
        instead_of_b(f"riders_added = float({MARKUP!r})\nx = (\nexit()"),
        "b",
        "stopped with ValueError",
    ),
    "loop": (instead_of_b("while True: pass"), "b", "stopped after 4 seconds"),
    "input": (instead_of_b("riders_added = float(input())"), "b", "waited for typed input"),
    "dead": (instead_of_b("import os; os._exit(1)"), "b", "brought the kernel down"),
    "dead-call": (instead_of_b(f"import os\n{B}(*_): os._exit(1)"), "b", "brought the kernel down"),
    "memory": (instead_of_b("hoard = []\nwhile True: hoard.append(np.ones(10**6))"), "b", "limit of 600 MB"),
    "brimful": (instead_of_b(BRIM), "b", "limit of 600 MB"),
    "output": (
        lambda work: work.prepend(
            B, "import os\nfor _ in range(2000): print('x' * 10**5); os.write(1, b'x' * 10**5)"
        ),
        "",
        "",
    ),
    "slow": (
        lambda work: work.prepend(B, "import time\n" + "time.sleep(1)\n" * 5),
        "",
        "",
    ),  # in all, over the limit
    "thread": (lambda work: work.add(EATER), "", "limit of 600 MB.\n    <pre>threading.Thread(target=eat,"),
    "filler": (lambda work: work.prepend(B, FILLER), "", "more than 20 MB"),
    "crowded-out": (met_by(DISK_FULL, 1), "", ""),
    "shot": (met_by("os.kill(os.getpid(), signal.SIGKILL)", 1), "", ""),
    "jupyter": (as_in_jupyter, "", "def same(x)"),
    "blank": (lambda work: work, "abc", "No answer."),
}
OTHERS = ("turned", "copier", "truncated", "twice", "absent", "007", "no-room")


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    root = tmp_path_factory.mktemp("term")
    folder, handed_in = root / "work", root / "handed_in"
    names = {"turned": MARKUP, "absent": "=1+1", "007": "학생 가"}
    roster = "".join(f"{each},{names.get(each, 'Student')}\n" for each in [*MISHAPS, *OTHERS])
    (root / "roster.csv").write_text(f"id,name\n{roster}", encoding="utf-8")
    command("assign", root / "roster.csv", "--problems", 1, "--secret", SECRET, "--out", folder)
    command("assign", "--count", 1, "--problems", 1, "--out", root / "another")

    for number, (student, (edit, *_)) in enumerate(MISHAPS.items()):
        name = "jupyter/hw" if student == "jupyter" else f"Untitled{number}"
        edit(Work(folder, student, solved=student != "blank")).save(handed_in / f"{name}.ipynb")
    (handed_in / "jupyter/helper.py").write_text("def same(x):\n    return x\n", encoding="utf-8")
    met_by(DISK_FULL, 99)(Work(folder, "no-room")).save(handed_in / "no-room.ipynb")
    turned = Work(folder, "turned").add(f"riders_added = coefficient_2\nwhy_park = {MARKUP!r}")
    turned.add(
        f"{SLEEPER}\nimport os\nopen({str(root / 'seen')!r}, 'w').write(f'{{child.pid}} {{os.getcwd()}}')"
    )
    turned.save(handed_in / "turned.ipynb")
    turned.save(handed_in / "turned again.ipynb")
    key = read_rows(folder / "teacher/answer-key.csv")["seed"]
    copied = "\n".join(f"{name} = {value}" for name, value in key.items() if name not in ("id", "name"))
    Work(folder, "seed").add(copied).save(handed_in / "copier.ipynb")
    (handed_in / "cut.ipynb").write_bytes(Work(folder, "truncated").content()[:3000])
    Work(folder, "twice").save(handed_in / "first try.ipynb")
    Work(folder, "twice").add("x = 1").save(handed_in / "second try.ipynb")
    Work(root / "another", "s001").save(handed_in / "stranger.ipynb")

    archive = shutil.make_archive(str(root / "handed_in"), "zip", handed_in)
    out, progress = io.StringIO(), io.StringIO()
    limits = ["--timeout", 4, "--memory", 600, "--disk", 20]
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(progress),
        patch.dict(os.environ, COUNTERS=str(root)),
    ):
        assert command("grade", folder, archive, "--out", root / "results", *limits) == 0
    return SimpleNamespace(
        root=root,
        rows=read_rows(root / "results/gradebook.csv"),
        said=out.getvalue(),
        progress=progress.getvalue(),
        page=lambda name: (root / "results" / f"{name}.html").read_text("utf-8"),
    )


@pytest.mark.parametrize("student", MISHAPS)
def test_a_mishap_costs_no_other_part(term, student):
    _, lost, explanation = MISHAPS[student]
    row = term.rows[student]
    expected = {f"1{part.letter}": 0 if part.letter in lost else part.marks for part in problem(1).parts}
    assert row["status"] == "graded"
    assert {column: float(row[column]) for column in expected} == expected
    assert float(row["total"]) == sum(expected.values())
    assert explanation in term.page(f"feedback/{student}")


@pytest.mark.parametrize(
    ("student", "status"),
    [
        ("truncated", "unreadable file"),
        ("twice", "several files"),
        ("absent", "missing"),
        ("no-room", "machine fault"),
    ],
)
def test_the_ungraded_have_a_reason_and_no_total(term, student, status):
    assert list(term.rows[student].values())[2:] == [status, "", "10", "", "", ""]


def test_odd_files_are_reported_on_screen_and_on_the_class_page(term):
    for name in (
        "cut.ipynb",
        "first try.ipynb",
        "second try.ipynb",
        "turned again",
        "stranger",
        "copier.ipynb",
    ):
        assert name in term.said
        assert name in term.page("class")
    assert len(term.progress.splitlines()) == len(term.rows)


def test_a_classmates_numbers_earn_nothing(term):
    assert term.rows["copier"]["total"] == "0"
    assert "issued to seed" in term.page("class")


def test_a_wrong_turn_gets_the_self_checks_hint(term):
    hint = escape(say("problem1.hint.head_count"))
    assert hint in term.page("feedback/turned")
    assert hint in term.page("class")
    assert float(term.rows["turned"]["total"]) == 10 - problem(1).questions["riders_added"].marks


def test_the_gradebook_keeps_text_as_text(term):
    content = (term.root / "results/gradebook.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfid,name,status,total,max,1a,1b,1c\r\n")
    assert term.rows["absent"]["name"] == "'=1+1"
    assert term.rows['="007"']["name"] == "학생 가"
    sheet = load_workbook(term.root / "results/gradebook.xlsx").active
    cells = {row[0].value: row for row in sheet.iter_rows()}
    assert (cells["absent"][1].value, cells["absent"][1].data_type) == ("=1+1", "s")
    assert (cells["007"][3].value, cells["seed"][3].value) == (None, 10)


def test_nothing_outlives_a_student(term):
    pid, scratch = (term.root / "seen").read_text("utf-8").split(" ", 1)
    assert not is_running(int(pid))
    assert not (term.root / scratch).exists()


@pytest.mark.parametrize("name", ["class", "feedback/turned", "feedback/error"])
@pytest.mark.parametrize("dark", [False, True])
def test_pages_in_a_browser_show_markup_as_text_and_fit_a_phone(term, turn_to, name, dark):
    page = turn_to((term.root / "results" / f"{name}.html").as_uri(), width=375, dark=dark)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert MARKUP in page.inner_text("main")
    assert not page.locator("script").count()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert not serious_faults_in(page)


def test_results_are_replaced_only_with_force(term, tmp_path, capsys):
    results = shutil.copytree(term.root / "results", tmp_path / "results")
    before = snapshot(results)
    again = ("grade", term.root / "work", term.root / "handed_in/cut.ipynb", "--out", results)
    assert command(*again) == 2
    assert "--force" in capsys.readouterr().err
    assert snapshot(results) == before
    assert command(*again, "--force") == 0
    assert read_rows(results / "gradebook.csv")["seed"]["status"] == "missing"
    assert snapshot(results / "earlier/1") == before


def test_a_full_disk_is_a_status_which_an_update_clears(term, tmp_path):
    Work(term.root / "work", "seed").save(tmp_path / "seed.ipynb")
    line = ("grade", term.root / "work", tmp_path / "seed.ipynb", "--out", tmp_path / "out", "--update")
    with patch("shutil.disk_usage", return_value=SimpleNamespace(free=0)):
        assert command(*line) == 0
    assert list(read_rows(tmp_path / "out/gradebook.csv")["seed"].values())[2:4] == ["machine fault", ""]
    assert command(*line) == 0
    assert list(read_rows(tmp_path / "out/gradebook.csv")["seed"].values())[2:4] == ["graded", "10"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_run_keeps_out_a_second_and_when_stopped_leaves_nothing(term, tmp_path, capsys, ending):
    seen = tmp_path / "pid"
    hang = f"import os, pathlib\npathlib.Path({str(seen)!r}).write_text(str(os.getpid()))\nwhile True: pass"
    Work(term.root / "work", "loop").add(hang).save(tmp_path / "loop.ipynb")
    line = ["-m", "axesbits", "grade", term.root / "work", tmp_path / "loop.ipynb", "--out", tmp_path / "out"]
    with subprocess.Popen(
        [sys.executable, *line],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),  # a background job may ignore it
    ) as grader:
        while grader.poll() is None and not (seen.exists() and seen.stat().st_size):
            time.sleep(0.1)
        second = command(*line[2:], "--force")
        grader.send_signal(ending)
        assert b"Traceback" not in grader.communicate()[1]
    assert (grader.returncode, second) == (130, 2)
    assert "another run is working" in capsys.readouterr().err
    assert not is_running(int(seen.read_text("utf-8")))
    assert not (tmp_path / "out").exists()


def test_the_help_warns_plainly(capsys):
    with pytest.raises(SystemExit):
        command("grade", "--help")
    text = re.sub(r"\s+", " ", capsys.readouterr().out)
    assert "runs students' code with your own permissions" in text
    assert "Students can read the library" in text
