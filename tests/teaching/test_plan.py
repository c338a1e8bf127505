"""The accidents of editing. Plans run in this process here; test_grade.py runs them in kernels."""

import random
from contextlib import suppress

import pytest

from axesbits.classroom.assigning.record import read_record
from axesbits.classroom.grading.plan import plan
from axesbits.classroom.grading.statements import split
from teaching_kit import SECRET, Work, command

A, B, C = "def ledger_error", "def ledger_entry", "def park_error"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("plan")
    command("assign", "--count", 1, "--problems", 1, "--secret", SECRET, "--out", place)
    return place


@pytest.fixture
def work(folder):
    return Work(folder, "s001")


@pytest.fixture
def wrong(folder):
    """The questions that a notebook does not answer."""
    record = read_record(folder)

    def run(work):
        namespace, variant = {}, record.students[0].variant(1)
        for step in plan(work.code, record, record.students[0]):
            with suppress(Exception):
                exec("" if step.question else step.source, namespace)
        verdicts = {name: variant.judge(name, variant.collect(name, namespace)) for name in record.marks}
        return {name for name, verdict in verdicts.items() if verdict.status not in ("right", "written")}

    return run


def share_scratch_names(work):
    """Part (b) reads a name from (a), which (c) binds to something else; helpers have cells of their own."""
    work.append(A, "deviation = p1.day - p1.mean").add(
        "def dot(axes, x):\n    return times(axes, x)", after=A
    )
    work.append(B, "coefficient_1 = dot(p1.learned, deviation)[0]").append(C, "deviation = 0 * p1.day")
    return work.add("from numpy import matmul as times", after="givens(")


@pytest.mark.parametrize("seed", range(12))
def test_cells_in_any_order(work, wrong, seed):
    random.Random(seed).shuffle(share_scratch_names(work).cells)
    assert not wrong(work)


def test_a_cell_pasted_twice_runs_once(work, wrong):
    work.append(A, "ledger_error_learned *= 100")
    work.add("ledger_error_learned /= 100").add("ledger_error_learned /= 100")
    assert not wrong(work)


def test_a_cell_that_is_repeated_on_purpose_is_kept(work, wrong):
    for k, name in ((0, "coefficient_1"), (1, "coefficient_2"), (0, "coefficient_1")):
        work.add(f"k = {k}").add("c = ledger_entry(p1.day, p1.mean, p1.learned)[k]").add(f"{name} = c")
    assert not wrong(work)


def test_copies_of_the_blank_starters_wipe_out_nothing(work, wrong):
    for starter in work.starters:
        work.add(starter).add(f"{starter}\nnote = 1")
    assert not wrong(work)


def test_a_later_answer_replaces_an_earlier_one(work, wrong):
    assert wrong(work.add("coefficient_3 = 99")) == {"coefficient_3"}


@pytest.mark.parametrize(
    ("pattern", "new"),
    [
        (r"seed': \d+", "seed': 0"),
        (r"(?s)p1 = givens.*", "p1 = givens(1)"),
        (r"(?s)p1 = givens.*", "p1 = givens(1, {'seed"),
        (r"(?s)import numpy.*p1 = givens.*", ""),
        (r"(ledger_error_learned = .*)", r"\1\np1.day -= p1.mean; p1.park[:] = 0; ab = np = 3"),
    ],
)
def test_the_givens_come_from_the_record(work, wrong, pattern, new):
    assert not wrong(work.replace(pattern, new))


@pytest.mark.parametrize("slip", ["1 / 0", "x = (1 +", "if x\n    y = 2", "x = 'open", "x = \0", "print 1"])
def test_a_slip_costs_only_its_own_statement_even_with_all_parts_in_one_cell(work, wrong, slip):
    work.replace(r"ledger_error_fourier = .*", lambda _: slip)
    everything = "\n".join(work.code)
    work.cells.clear()
    assert wrong(work.add(everything)) == {"ledger_error_fourier"}


def test_a_page_of_pasted_text_is_one_error(work, wrong):
    pasted = "step (1 of many: loss 0.5\n" * 5000
    assert len(split(pasted)) == 1
    assert not wrong(work.add(pasted, after=A))


def test_timing_magics_hide_nothing(work, wrong):
    work.prepend(A, "%%time").replace(r"(?m)^park_error_fourier", "%time park_error_fourier")
    assert not wrong(work.prepend(B, "%matplotlib inline"))


def test_installs_and_self_checks_are_not_run(folder, work):
    record = read_record(folder)
    work.add("%pip install numpy\n!python -m pip install -U scipy\n!echo kept")
    sources = [step.source for step in plan(work.code, record, record.students[0]) if not step.question]
    assert sources[-1] == "get_ipython().system('echo kept')"
    assert not [source for source in sources if "install" in source or "check(" in source]


def test_a_statement_knows_its_names():
    loop, function = split("for i in items:\n    total += i\ndef f(x):\n    return [x * y for y in ys]")
    assert (loop.binds, loop.reads) == ({"i", "total"}, {"items"})
    assert (function.binds, function.reads, function.reads_later) == ({"f"}, set(), {"ys"})
