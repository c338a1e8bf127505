"""The three explorers on the book's own pages, worked by keyboard and compared with Python."""

import numpy as np
import pytest

import axesbits as ab
from axesbits.data import lines, park, station
from axesbits.staircase import BOOK_TOLERANCES
from browsing import unfold
from exploring import agrees, announced, control, drawing, find, move, number, position, readouts, sweep


def open_explorer(visit, page, name, language="en"):
    opened = visit(f"chapters/{page}", language)
    unfold(opened)
    return find(opened, name)


def check_errors(explorer, learned, fourier, days, day, k):
    shown = readouts(explorer)
    for kind, axes in (("learned", learned), ("fourier", fourier)):
        assert agrees(shown[f"day_{kind}"], axes.error(days[day - 1], k)), (kind, day, k, shown)
        assert agrees(shown[f"all_{kind}"], axes.error(days, k)), (kind, k, shown)


def test_k_at_every_k_place_and_day(visit):
    explorer = open_explorer(visit, "station", "k")
    learned, fourier, visitors = ab.learn_axes(station()), ab.fourier_axes(station()), park()
    mean = visitors.mean(axis=0)
    places = [
        (learned, fourier, station(seed=1)),
        (learned.centred_on(mean), fourier.centred_on(mean), visitors),
        (ab.learn_axes(visitors), ab.fourier_axes(visitors), visitors),
    ]
    day = position(explorer, "day")
    for index, place in enumerate(places):
        move(explorer, "place", index)
        for k in sweep(explorer, "k"):
            check_errors(explorer, *place, day, k)
            assert announced(explorer, "k") == str(k)
        assert k == 24

    move(explorer, "place", 0)
    move(explorer, "k", 4)
    for day in sweep(explorer, "day"):
        check_errors(explorer, *places[0], day, 4)
    assert announced(explorer, "day") == "300 of 300"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_load_problem_1_moves_the_real_controls(visit, language):
    explorer = open_explorer(visit, "station", "k", language)
    for name, elsewhere in (("k", 7), ("day", 9), ("place", 2)):
        move(explorer, name, elsewhere)
    explorer.locator('[data-button="problem_1"]').press("Enter")

    assert [position(explorer, name) for name in ("k", "day", "place")] == [3, 3, 0]
    learned, test = ab.learn_axes(station()), station(seed=1)
    check_errors(explorer, learned, ab.fourier_axes(station()), test, 3, 3)
    for amount in learned.encode(test[2], 3):
        assert f"× {amount:.2f}".replace("-", "−") in drawing(explorer, "learned_axes")


def test_shift_at_every_hour(visit):
    explorer = open_explorer(visit, "price-of-a-shift", "shift")
    axes = ab.learn_axes(station())
    assert position(explorer, "shift") == 3
    magnitudes, coefficients = set(), set()
    for hours in sweep(explorer, "shift"):
        late, shown = ab.shift(axes.mean, hours), readouts(explorer)
        assert announced(explorer, "shift") == f"{hours} h late"
        assert agrees(shown["change"], np.abs(late - axes.mean).max())
        assert number(shown["magnitude_change"]) == 0
        for text, amount in zip(shown["coefficients"].split(", "), axes.encode(late, 3), strict=True):
            assert agrees(text, amount)
        assert agrees(shown["error"], axes.error(late, 3)) if hours else shown["error"] == "0 ÷ 0"
        assert "NaN" not in explorer.inner_html()
        magnitudes.add(drawing(explorer, "magnitudes"))
        coefficients.add(drawing(explorer, "coefficients"))
    assert (len(magnitudes), len(coefficients)) == (1, 24)


def test_eps_at_every_tolerance(visit):
    explorer = open_explorer(visit, "staircase", "eps")
    points, truth = lines()
    seen = set()
    for index in sweep(explorer, "eps"):
        eps, shown = float(announced(explorer, "eps")), readouts(explorer)
        assert eps == BOOK_TOLERANCES[index]
        result = ab.segment(points, eps)
        assert shown["clusters"] == str(result.count)
        assert agrees(shown["merged"], result.code_length.total)
        assert agrees(shown["true"], ab.code_length(points, truth, eps).total)
        assert agrees(shown["one_cluster"], ab.code_length(points, 0 * truth, eps).total)
        assert agrees(shown["purity"], ab.purity(result.labels, truth))
        sizes = explorer.locator('[data-panel="points"] .ab-legend span').all_inner_texts()
        assert sorted(map(int, sizes), reverse=True) == result.sizes
        assert position(explorer, "merges") == len(result.merges)  # the replay stays at its end
        seen.add(eps)
    assert seen >= {0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1}  # those that the textbook prints


def test_replay_of_every_merge(visit):
    explorer = open_explorer(visit, "staircase", "eps")
    points, eps = lines()[0], float(announced(explorer, "eps"))
    result = ab.segment(points, eps)
    start = ab.code_length(points, range(len(points)), eps).total
    totals = start - np.cumsum([0, *(merge.saved for merge in result.merges)])
    for step in sweep(explorer, "merges"):
        shown = readouts(explorer)
        assert shown["clusters"] == str(len(points) - step)
        assert agrees(shown["merged"], totals[step]), step
    assert step == len(result.merges)

    move(explorer, "merges", step - 20)
    control(explorer, "eps").press("End")
    assert announced(explorer, "merges") == f"{step - 20} of {len(ab.segment(points, 1).merges)}"
