"""Blackboard. Only the names of its downloads are known, from other graders' scripts that read them."""

import re

from axesbits.classroom.platforms.model import Label

NAME = "blackboard"
FILE = re.compile(r"(?P<account>.+?_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(?:_(?P<rest>.+)|\.txt)")


def read_label(name: str) -> Label | None:
    """`HW 1_mkim_attempt_2026-03-02-10-11-12_hw.ipynb`. The title and the user name may both hold `_`."""
    if not (found := FILE.fullmatch(name)):
        return None
    words = found["account"].split("_")
    ids = tuple("_".join(words[start:]) for start in range(1, len(words)))
    return Label(NAME, found["account"], found["rest"] or "receipt.txt", ids=ids)
