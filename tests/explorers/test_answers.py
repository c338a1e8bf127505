"""The folded answers on the staircase's and the street's pages are what a reader finds in the explorer."""

import numpy as np
import pytest
from bs4 import BeautifulSoup

import axesbits as ab
from axesbits.data import lines, street_days
from axesbits.data.made_up import DIRECTIONS
from axesbits.staircase import BOOK_TOLERANCES
from book import built
from exploring import agrees, number


def answers(site, page):
    """The computed values in each numbered answer."""
    soup = BeautifulSoup(built(site, page, "en").read_text("utf-8"), "html.parser")
    return [[value.text for value in item.select(".ab-value")] for item in soup.select("details ol > li")]


def test_the_staircases_answers(site):
    (shared, *angles), (overtaken, whole, true, count), (low, high, _) = answers(site, "chapters/staircase")
    points, truth = lines()
    before = dict(zip(BOOK_TOLERANCES[1:], BOOK_TOLERANCES, strict=False))
    assert [ab.segment(points, eps).count for eps in (before[number(shared)], number(shared))] == [3, 2]
    between = np.degrees(np.arccos(np.abs(DIRECTIONS @ DIRECTIONS.T)[np.triu_indices(3, 1)]))
    assert list(map(number, angles)) == pytest.approx(sorted(between), abs=1)  # so the first is the closest

    def lengths(eps):
        return [ab.code_length(points, labels, eps).total for labels in (0 * truth, truth)]

    merged = ab.segment(points, number(overtaken))
    assert all(map(agrees, (whole, true), lengths(number(overtaken))))
    assert merged.code_length.total < number(whole) < number(true) and merged.count == int(count)
    assert np.greater(*lengths(before[number(overtaken)]))
    assert [ab.segment(points, number(eps)).count for eps in (low, high)] == [4, 4]


def test_the_streets_answers(site):
    needed, (day, first, monday, sunday), (axis, before, after, _) = answers(site, "chapters/street")
    days, dates = street_days("45 Queen Street")
    learned, fourier = ab.learn_axes(days[::2]), ab.fourier_axes(days[::2])
    for axes, k in zip((learned, fourier), map(int, needed), strict=True):
        assert (
            axes.error(days[dates == "2019-01-06"], k) < 0.1 < axes.error(days[dates == "2019-01-06"], k - 1)
        )
    assert day == "28"  # the prose names this day's holiday
    assert abs(number(first) - number(sunday)) < abs(number(first) - number(monday))
    crowded = days[dates == "2019-11-24"]
    assert axis == "3"  # and describes this axis
    assert agrees(before, learned.error(crowded, 2)) and agrees(after, learned.error(crowded, 3))
    assert learned.error(crowded, 1) > 0.99
