"""The explorers of problems 7 and 9 show what Python computes, wherever their sliders are."""

import re
from dataclasses import astuple

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import entropy

import axesbits as ab
from axesbits.book.problem7.shelves import COUNTS, PICKS, shelves_explorer, shelvings
from axesbits.book.problem9.cells import KS, SEEDS, walls
from axesbits.data import lines
from exploring import agrees, announced, drawing, find, move, readouts, sample, standalone, sweep
from problem_fixtures import explorers_of

SHELVES = [*COUNTS, 1000]


@pytest.fixture
def show(turn_to, tmp_path):
    return lambda name, widget: find(turn_to(standalone(tmp_path / "page.html", widget)), name)


def described(explorer, panel):
    return explorer.locator(f'[data-panel="{panel}"] .ab-canvas').get_attribute("aria-label")


def written(explorer, panel):
    return explorer.locator(f'[data-panel="{panel}"] .ab-canvas text').all_text_contents()


def prices(explorer, size):
    shown = readouts(explorer)
    expected = {"size": size, "label": np.log2(1000 / size), "position": np.log2(size)}
    return all(agrees(shown[name], value) for name, value in expected.items())


@pytest.mark.parametrize("way", PICKS)
def test_halving_keeps_every_book_and_leaves_no_shelf_empty(way):
    for count, sizes in zip(SHELVES, shelvings(1000, SHELVES, PICKS[way]), strict=True):
        assert (len(sizes), sum(sizes)) == (count, 1000) and min(sizes) >= 1


@pytest.mark.parametrize("books", [0, 3, 10**6, 2.5])
def test_an_unusable_library_is_refused(books):
    with pytest.raises(ValueError, match="books"):
        shelves_explorer(books)


def test_the_shelves_agree_with_python(show):
    explorer = show("shelves", *explorers_of(7))
    move(explorer, "shelves", COUNTS.index(4))
    for shelf in sweep(explorer, "shelf"):
        assert prices(explorer, [500, 250, 125, 125][shelf - 1])
    for way, pick in enumerate(PICKS.values()):
        move(explorer, "way", way)
        expected = shelvings(1000, SHELVES, pick)
        for index in sample(
            explorer, "shelves", [0, 3, 8, 12, 14]
        ):  # the other handle rests on the emptiest shelf
            assert announced(explorer, "shelves") == f"{SHELVES[index]:,}"
            assert prices(explorer, expected[index][-1])
            [mean] = re.findall(r"about (\S+) label bits", described(explorer, "means"))
            assert agrees(mean, entropy(expected[index], base=2))


@pytest.mark.parametrize("k", KS)
def test_a_wall_is_as_near_to_two_centres_as_to_any(k):
    centres = ab.kmeans(lines()[0], k, [0]).centres
    found = walls(centres)
    distances = np.sort(cdist(np.concatenate(found), centres), axis=1)
    assert len(found) >= k - 1
    np.testing.assert_allclose(distances[:, 0], distances[:, 1])


def test_the_cells_agree_with_python(show):
    points, truth = lines()
    explorer = show("cells", *explorers_of(9))

    def shows(run):
        bits = " + ".join(f"{part:,.1f}" for part in astuple(ab.code_length(points, run.labels, 0.1)))
        counts = [str(sum((truth == i) & (run.labels == j))) for i in range(3) for j in np.unique(run.labels)]
        assert agrees(readouts(explorer)["kmeans"], run.sum_of_squares)
        assert f"k-means: {bits}" in written(explorer, "bits")
        assert written(explorer, "cell_counts")[-len(counts) :] == counts

    for name, labels in (("true", truth), ("merged", ab.segment(points, 0.1).labels)):
        squares = sum(sum(labels == j) * points[labels == j].var(axis=0).sum() for j in range(3))
        assert agrees(readouts(explorer)[name], squares)
    for k in sweep(explorer, "k"):
        shows(ab.kmeans(points, k))
    move(explorer, "k", 3)
    for seed in sample(explorer, "seed", [0, 7, 19, 20]):
        shows(ab.kmeans(points, 3, [seed] if seed in SEEDS else SEEDS))

    before = [drawing(explorer, panel) for panel in ("cells", "merged")]
    explorer.locator('[data-panel="cells"] .ab-canvas').press("ArrowLeft")
    assert not {drawing(explorer, panel) for panel in ("cells", "merged")} & set(before)
