"""What the page on the station says in words, checked on its own code."""

import numpy as np
import pytest

from page_code import run_page


@pytest.fixture(scope="module")
def page():
    return run_page("station")


def largest(values, count):
    return sorted(np.argsort(-values)[:count])


def test_the_covariance_has_two_unrelated_blocks_with_negative_flanks(page):
    correlation = page.C / np.sqrt(np.outer(page.C.diagonal(), page.C.diagonal()))
    assert correlation[18, 19] > 0.8
    assert abs(correlation[8, 18]) < 0.05
    assert correlation[16, 20] < -0.1
    assert correlation[6, 10] < -0.1


def test_the_axes_mean_what_the_page_calls_them(page):
    evening, morning, evening_time, morning_time = page.learned.axes[:4]
    assert largest(evening, 4) == [17, 18, 19, 20]
    assert largest(morning, 3) == [7, 8, 9]
    assert largest(evening_time, 2) == [16, 17]
    assert largest(-evening_time, 3) == [19, 20, 21]
    assert (morning_time.argmax(), morning_time.argmin()) == (7, 9)


def test_the_shares_drop_most_steeply_after_five_axes(page):
    assert (page.learned.shares[:-1] / page.learned.shares[1:]).argmax() + 1 == 5


def test_the_pages_error_is_the_librarys(page):
    assert page.learned.error(page.test, page.K) == pytest.approx(page.E)


def test_the_advantage_holds_on_unseen_days(page):
    assert (page.learned.errors(page.test)[1:13] < page.fourier.errors(page.test)[1:13]).all()
    assert page.learned.error(page.test, 3) == pytest.approx(page.learned.error(page.train, 3), abs=0.01)
