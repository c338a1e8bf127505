"""The top of the package is the maths and nothing else, and each of its examples runs."""

import doctest
import inspect
from importlib import import_module

import pytest

import axesbits as ab
from axesbits._sources import PACKAGE

MATHS = ["autoencoder", "axes", "clusters", "rate", "segmentation", "shifts", "sparse", "staircase"]


def test_only_the_maths_is_public_at_the_top():
    assert sorted(path.stem for path in PACKAGE.glob("[!_]*.py")) == MATHS


@pytest.mark.parametrize("name", ab.__all__)
def test_a_name_explains_its_arguments_and_gives_an_example(name):
    offered = getattr(ab, name)
    explanation, _, example = inspect.getdoc(offered).partition(">>>")
    assert name in example or inspect.isclass(offered)
    assert example
    if inspect.isfunction(offered):
        assert "Returns:" in explanation
        arguments = explanation.partition("Args:")[2]
        assert [each for each in inspect.signature(offered).parameters if each not in arguments] == []


@pytest.mark.parametrize("module", [*MATHS, "words"])
def test_the_examples_give_what_they_show(module):
    result = doctest.testmod(import_module(f"axesbits.{module}"))
    assert result.attempted > 0
    assert result.failed == 0
