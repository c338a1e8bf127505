import pytest

from axesbits.classroom.assigning.sheets import guarded


@pytest.mark.parametrize("text", ["20240001", "0", "s001", "007a", "학생 가", "May", "a.b@example.org", ""])
def test_most_text_is_written_as_it_is(text):
    assert guarded(text) == text


@pytest.mark.parametrize("text", ["007", "202400010001", "3-1", "2024-12345", "1E5", "1.10", "MAR1", "true"])
def test_what_excel_would_convert_is_guarded_unless_plain_ids_are_asked_for(text):
    assert guarded(text) == f'="{text}"'
    assert guarded(text, plain=True) == text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1"])
def test_a_formula_is_never_left_to_run(text):
    assert guarded(text) == guarded(text, plain=True) == f"'{text}"
