import json
from dataclasses import replace

import pytest

from axesbits.book.printed.comparison import compare, compute
from axesbits.book.printed.table import meaning
from axesbits.commands.main import main
from axesbits.words import LANGUAGES, speaking

FIGURES = compare()


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.id)
def test_each_printed_number_is_within_its_tolerance(figure):
    assert abs(figure.computed - float(figure.printed)) <= figure.tolerance


def test_the_computed_and_printed_lists_are_the_same_113():
    assert sorted(compute()) == sorted(figure.id for figure in FIGURES)
    assert len(FIGURES) == 113


def test_all_of_chapter_2_matches_to_the_last_digit():
    chapter_2 = [figure for figure in FIGURES if figure.id.startswith(("lines", "p7", "p8", "p9"))]
    assert [figure.agreement for figure in chapter_2] == ["digits"] * 55


@pytest.mark.parametrize(
    ("printed", "computed", "agreement"),
    [
        ("0.200", 0.2004, "digits"),
        ("0.200", 0.2006, "tolerance"),
        ("0.200", 0.21, "differs"),
        ("-0.000", 0.0001, "digits"),
        ("2.8e-14", 1e-14, "tolerance"),
    ],
)
def test_agreement_follows_the_printed_digits(printed, computed, agreement):
    assert replace(FIGURES[0], printed=printed, computed=computed, tolerance=0.003).agreement == agreement


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_row_has_a_meaning_of_its_own(language):
    with speaking(language):
        assert len({meaning(figure) for figure in FIGURES}) == len(FIGURES)


def test_the_command_prints_a_table_or_json(capsys):
    assert main(["figures", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {figure.id: figure.computed for figure in FIGURES}
    assert main(["figures"]) == 0
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()[1:114]]
    assert rows == [[figure.id, figure.printed] for figure in FIGURES]
