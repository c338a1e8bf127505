"""The explorers of problems 4 to 6 show Python's values, and give a reader enough to answer by hand."""

import re
import unicodedata
from itertools import pairwise

import numpy as np
import pytest

import axesbits as ab
from axesbits.book.problem4.turning import TURNS, turned, turning_explorer
from axesbits.book.problem5.ruler import ruler_explorer
from axesbits.book.problem6.angle import TOLERANCES, angle_explorer
from axesbits.book.problem6.labelling import SIZES, cut, labelling_explorer
from axesbits.classroom import givens
from axesbits.classroom.problems import problem
from axesbits.data import lines
from axesbits.views.explorers.counts import as_count
from axesbits.words import speaking
from exploring import (
    agrees,
    announced,
    control,
    drawing,
    every_position,
    find,
    move,
    number,
    readouts,
    sample,
    standalone,
)
from problem_fixtures import explorers_of

p4, p5, p6 = givens(4), givens(5), givens(6)


@pytest.fixture
def show(turn_to, tmp_path):
    return lambda n, name: find(turn_to(standalone(tmp_path / "page.html", *explorers_of(n))), name)


def bits(count):
    """The logarithm of a count such as "2.397 × 10¹¹"."""
    digits, _, power = unicodedata.normalize("NFKC", count).partition(" × 10")
    return np.log2(number(digits) * 10 ** int(power or 0))


def accepted(n, **answers):
    """Whether each answer passes the self-check when typed to three significant figures."""
    textbook = problem(n).variant()
    return all(textbook.judge(name, f"{value:.3g}").status == "right" for name, value in answers.items())


@pytest.mark.parametrize(
    ("count", "text"),
    [(1, "1.000"), (9.9996, "10.00"), (1024, "1,024"), (9999.6, "1.000 × 10⁴"), (2.3971e11, "2.397 × 10¹¹")],
)
def test_counts_keep_four_figures(count, text):
    assert as_count(np.log2(count)) == text


def test_each_turn_is_a_rotation_that_lowers_the_separate_cost():
    error_variance = p4.eps**2 / 24
    run = turned(np.eye(24), ab.covariance(p4.days), error_variance, 40)
    costs = [np.log2(1 + (p4.days @ axes.T).var(axis=0) / error_variance).sum() / 2 for axes in run]
    assert (np.diff(costs) < 0).all()
    for before, after in pairwise(run):
        assert after @ after.T == pytest.approx(np.eye(24))
        moved = after[(before != after).any(axis=1)]
        assert np.corrcoef(moved @ p4.days.T) == pytest.approx(np.eye(2), abs=1e-9)


def test_cuts_stay_inside_clusters_and_do_not_find_the_lines():
    for size in SIZES:
        labels = cut(p6.shuffled, size)
        assert np.bincount(labels).max() == size
        assert ab.purity(labels, p6.shuffled) == 1
    assert ab.purity(cut(p6.shuffled, 50), p6.truth) < 0.5


def test_points_that_are_not_in_space_are_refused():
    with pytest.raises(ValueError, match="three coordinates"):
        ruler_explorer(p5.line, p5.plane[:, :2], p5.ball, 0.1)
    with pytest.raises(ValueError, match="three coordinates"):
        labelling_explorer(p6.points[:, :2], p6.truth, p6.shuffled, 0.1)


def test_turning_in_the_browser(show):
    explorer, error_variance, found = show(4, "turning"), p4.eps**2 / 24, {}
    for start, (name, axes) in enumerate(
        {"hours": np.eye(24), "fourier": p4.fourier, "learned": p4.learned}.items()
    ):
        move(explorer, "start", start)
        run, seen = turned(axes, ab.covariance(p4.days), error_variance, TURNS[-1] + 1), []
        for place in sample(explorer, "turns", [0, 1, 8, len(TURNS) - 1]):
            now, following = run[TURNS[place] : TURNS[place] + 2]
            shown, cost = (
                readouts(explorer),
                np.log2(1 + (p4.days @ now.T).var(axis=0) / error_variance).sum() / 2,
            )
            assert announced(explorer, "turns") == str(TURNS[place])
            assert bits(shown["boxes"]) == pytest.approx(cost, abs=1e-3)
            pair = now[np.argsort(np.abs(following - now).sum(axis=1))[-2:]]
            assert agrees(shown["correlation"], np.corrcoef(pair @ p4.days.T)[0, 1])
            seen.append(bits(shown["boxes"]))
        found |= {f"separate_{name}": seen[0], f"day_rate_{name}": seen[-1]}
    assert accepted(4, **found)


def test_ruler_in_the_browser(show):
    explorer, found = show(5, "ruler"), {}
    assert number(announced(explorer, "eps")) == 4 * p5.eps
    places = [0, 13, 24, 39, 52]
    for cloud, name in enumerate(["line", "plane", "ball"]):
        move(explorer, "cloud", cloud)
        points, views = getattr(p5, name), set()
        for place in sample(explorer, "eps", places):
            eps, shown = 64 * p5.eps / 2 ** (place / 4), readouts(explorer)
            rate, finer = bits(shown["balls"]), bits(shown["finer_balls"])
            assert agrees(announced(explorer, "eps"), eps)
            assert [rate, finer] == pytest.approx(
                [ab.coding_rate(points, e) for e in (eps, eps / 2)], abs=1e-3
            )
            views.add(drawing(explorer, "rates"))
            if eps == p5.eps:
                found[f"{name}_gain"] = finer - rate
                found.setdefault("line_rate_coarse", rate)
        assert len(views) == len(places)
    control(explorer, "eps").press("Home")
    coarsest = readouts(explorer)  # a ruler on which even the ball gains next to nothing
    assert 0 < bits(coarsest["finer_balls"]) - bits(coarsest["balls"]) < 0.1
    assert len(found) == 4 and accepted(5, **found)


def test_labelling_in_the_browser(show):
    explorer, scores = show(6, "labelling"), {}
    for start, labels in enumerate([p6.truth, p6.shuffled]):
        move(explorer, "start", start)
        for place in sample(explorer, "size", [0, 3, 6, 7, 8]):
            shown, pieces = readouts(explorer), cut(labels, SIZES[place])
            assert number(shown["clusters"]) == len(np.unique(pieces))
            assert agrees(shown["together"], 300 * ab.coding_rate(p6.points, p6.eps))
            assert agrees(shown["apart"], ab.code_length(p6.points, pieces, p6.eps).points)
            scores[start, SIZES[place]] = (number(shown["together"]) - number(shown["apart"])) / 300
    assert accepted(
        6, score_true=scores[0, 100], score_shuffled=scores[1, 100], score_singletons=scores[0, 1]
    )
    assert scores[1, 3] < scores[0, 100] < scores[1, 2]


def test_angle_in_the_browser(show):
    explorer = show(6, "angle")

    def gap(angle, eps, shown):
        """The readouts' difference, once they agree with two real lines of points."""
        line = lines(directions=[[1]], noise=0)[0]
        line /= np.sqrt((line**2).mean())
        first, second = line * [1, 0], line * [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
        assert agrees(shown["together"], ab.coding_rate(np.vstack([first, second]), eps))
        assert agrees(shown["apart"], ab.coding_rate(second, eps))
        return number(shown["together"]) - number(shown["apart"])

    assert announced(explorer, "angle") == f"{p6.angle}°"
    opening = gap(p6.angle, p6.eps, readouts(explorer))
    gaps = [gap(angle, p6.eps, shown) for angle, shown in every_position(explorer, "angle").items()]
    paying = np.interp(1, gaps, range(91))
    assert accepted(6, score_at_angle=opening, score_at_right_angle=gaps[90], angle_that_pays=paying)
    by_ruler = [gap(90, TOLERANCES[place], shown) for place, shown in every_position(explorer, "eps").items()]
    assert (np.diff(by_ruler) < 0).all()


def test_in_korean_in_the_browser(turn_to, tmp_path):
    with speaking("ko"):
        widgets = {
            "turning": turning_explorer(p4.days, p4.eps),
            "ruler": ruler_explorer(p5.line, p5.plane, p5.ball, p5.eps),
            "labelling": labelling_explorer(p6.points, p6.truth, p6.shuffled, p6.eps),
            "angle": angle_explorer(p6.angle, p6.eps),
        }
    page = turn_to(standalone(tmp_path / "page.html", *widgets.values()))
    for name in widgets:
        assert not re.search("NaN|Infinity|undefined", find(page, name).inner_html())
