"""What the page on the price of a shift says in words, checked on its own code."""

import pytest

from page_code import run_page


@pytest.fixture(scope="module")
def page():
    return run_page("price-of-a-shift")


def test_learned_axes_misread_the_late_day(page):
    evening, morning, evening_time = page.c
    assert morning < evening < 0
    assert evening_time < 0
    rebuilt = page.learned.decode(page.c)
    assert max(rebuilt[8], rebuilt[11]) < page.late[11] / 4


def test_a_shift_costs_learned_axes_more_than_waves_but_three_waves_do_worse(page):
    assert page.learned.needed(page.late) > 3 * page.learned.needed(page.test)
    assert abs(page.fourier.needed(page.late) - page.fourier.needed(page.test)) <= 1
    assert page.fourier.error(page.late, page.K) > page.error > 2 * page.learned.error(page.test, page.K)


def test_the_best_shifts_put_one_peak_in_the_place_of_the_other(page):
    assert (18 + page.best_morning) % 24 == 8
    assert abs(8 + page.best_fit - 18) <= 2
    assert abs((18 + page.best_fit) % 24 - 8) <= 2


def test_what_five_axes_miss_marks_out_the_late_day(page):
    assert page.alarm > 2
