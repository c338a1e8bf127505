"""Every public name of a release still imports from its old path, and takes its old arguments.

`befe677.txt` lists each module and, indented, its names. `=` marks an argument that has a default.
"""

import inspect
import pickle
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from axesbits._moved import MOVES, TOPICS
from axesbits.words import entries

RELEASED = {}
for line in Path(__file__).with_name("befe677.txt").read_text("utf-8").splitlines():
    if line.startswith(" "):
        RELEASED[next(reversed(RELEASED))].append(line.strip())
    else:
        RELEASED[line] = []


def faults(module, entry):
    name, called, arguments = entry.rstrip(")").partition("(")
    try:
        found = reduce(getattr, name.split("."), import_module(module))
    except AttributeError:
        yield f"{name} is gone"
        return
    if not called:
        return
    row = f"{module.removeprefix('axesbits.')}:{name}"
    before, _, after = (part.replace(",", " ").split() for part in arguments.partition("*"))
    now = {word: MOVES.get(f"{row}({word.rstrip('=')})", word.rstrip("=")) for word in before + after}
    signature = inspect.signature(found)
    if list(signature.parameters)[: len(before)] != [now[word] for word in before]:
        yield f"{entry} has become {signature}"
        return
    for given in (list(now), [word for word in now if not word.endswith("=")]):
        keywords = {now[word]: None for word in given if word in after}
        try:
            signature.bind(*(None for word in given if word in before), **keywords)
        except TypeError as error:
            yield f"{entry}: {error}"


def test_each_released_module_keeps_its_names_and_arguments():
    assert [import_module(module).__name__ for module in RELEASED] == list(RELEASED)
    found = [
        (module, fault)
        for module in RELEASED
        for entry in RELEASED[module]
        for fault in faults(module, entry)
    ]
    assert found == []


def test_the_table_lists_only_what_was_released():
    for row in MOVES:
        module, _, name = row.partition("(")[0].partition(":")
        names = {entry.partition("(")[0] for entry in RELEASED[f"axesbits.{module}"]}
        assert not name or name in names, row


def test_an_old_path_gives_the_same_objects_in_every_form_of_import():
    program = """
import axesbits
assert axesbits.arrays.table is axesbits._arrays.table
from axesbits.views.pictures import station
from axesbits.data.questions import *
from axesbits.classroom.problems import p4, problem
import axesbits.data.hourly.options
from axesbits.book.station.pictures import covariance_map
from axesbits.files.choices import NeedsChoice
assert station.covariance_map is covariance_map and Question is NeedsChoice and p4.PROBLEM is problem(4)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr == ""


def test_a_renamed_argument_still_works_by_its_old_name():
    from axesbits.views.explorers.turning import turned as released

    from axesbits.book.problem4.turning import turned

    spread = np.array([[2.0, 1], [1, 2]])
    assert np.array_equal(released(np.eye(2), spread, blur=0.1, turns=1), turned(np.eye(2), spread, 0.1, 1))


def test_a_pickle_that_names_an_old_path_loads():
    assert pickle.loads(b"caxesbits.figures\nFigure\n.").__name__ == "PrintedNumber"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_renamed_topic_keeps_its_keys(topic):
    assert entries(topic) == entries(TOPICS[topic]) != {}
