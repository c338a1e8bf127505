"""Problem 3's explorer, worked by keyboard, shows what Python computes."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles

import axesbits as ab
from axesbits.book.problem3.training import STEPS
from axesbits.classroom.problems import problem
from axesbits.data import station
from exploring import agrees, announced, control, find, move, number, readouts, sample, standalone, sweep
from problem_fixtures import explorers_of


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return standalone(tmp_path_factory.mktemp("training") / "page.html", *explorers_of(3))


@pytest.fixture
def explorer(turn_to, address):
    return find(turn_to(address), "training")


def assert_shows(explorer, seed, steps):
    """Compare with a network that is trained afresh and stopped there."""
    network = ab.train_autoencoder(station(), seed=seed, steps=steps)
    axes, shown = ab.learn_axes(station()).axes[:3], readouts(explorer)
    cosines = np.abs(axes @ network.decoder / np.linalg.norm(network.decoder, axis=0)).T
    angles = np.sort(np.degrees(subspace_angles(network.decoder, axes.T)))
    table = explorer.locator('[data-panel="cosines"] text').all_text_contents()[-9:]
    texts = [shown["train"], shown["test"], *shown["cosines"].split(", "), *table]
    texts += shown["principal"].replace("°", "").split(", ")
    values = [network.error(station()), network.error(station(seed=1)), *cosines[0], *cosines.flat, *angles]
    for text, value in zip(texts, values, strict=True):
        assert agrees(text, value), (seed, steps)


def test_early_middle_and_late_steps(explorer):
    for place in sample(explorer, "step", [0, 1, 6, 13, len(STEPS) - 1]):
        assert announced(explorer, "step") == f"{STEPS[place]:,}"
        assert_shows(explorer, 3, STEPS[place])


def test_every_seed(explorer):
    move(explorer, "step", STEPS.index(500))
    for seed in sweep(explorer, "seed"):
        assert_shows(explorer, seed, 500)


def test_every_seed_ends_in_the_same_subspace_with_other_columns(explorer):
    columns = set()
    control(explorer, "step").press("End")
    for _ in sweep(explorer, "seed"):
        shown = readouts(explorer)
        assert number(shown["principal"].split(", ")[-1].rstrip("°")) < 0.1
        assert max(map(number, shown["cosines"].split(", "))) < 0.95
        columns.add(shown["cosines"])
    assert len(columns) == 5


def test_its_readouts_are_enough_for_parts_a_and_b(explorer):
    control(explorer, "step").press("End")
    textbook, shown = problem(3).variant(), readouts(explorer)
    cosines = np.array(list(map(number, shown["cosines"].split(", "))))
    answers = {f"column_cosine_{axis + 1}": cosine for axis, cosine in enumerate(cosines)}
    answers["network_error_test"], answers["column_share_inside"] = shown["test"], (cosines**2).sum()
    answers["principal_cosine"] = np.cos(np.radians(number(shown["principal"].split(", ")[-1].rstrip("°"))))
    move(explorer, "step", STEPS.index(textbook.givens["early"]))
    answers["network_error_early"] = readouts(explorer)["train"]
    assert {textbook.judge(name, answer).status for name, answer in answers.items()} == {"right"}
