"""Boxes in which a reader types numbers and learns whether they are right, with no kernel."""

from html import escape
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, List, Unicode

from axesbits.views.check_report import themed_signs
from axesbits.words import phrases

HERE = Path(__file__)
WORDS = ("title", "button", "reply.blank", "reply.wrong", "reply.not_a_number")


class SelfCheck(AnyWidget):
    """A box is {name, label, targets}, and a target {status, reply, bands}: the first to hold a number wins.

    `grammar` holds the patterns by which typed text is read.
    """

    _esm = HERE.with_suffix(".js").read_text("utf-8")
    _css = HERE.with_suffix(".css").read_text("utf-8")

    boxes: Any = List().tag(sync=True)
    grammar: Any = Dict().tag(sync=True)
    words: Any = Dict().tag(sync=True)
    signs: Any = Dict().tag(sync=True)
    stand_in = Unicode().tag(sync=True)  # for site/runtime.py

    def __init__(self, boxes: list[dict[str, Any]], grammar: dict[str, Any]) -> None:
        words = {key: text for key, text in phrases("check").items() if key in WORDS}
        super().__init__(boxes=boxes, grammar=grammar, words=words, signs=themed_signs())
        button = f"<button>{escape(words['button'])}</button>"
        rows = "".join(f"<form><label>{escape(box['label'])}</label><input>{button}</form>" for box in boxes)
        self.stand_in = f'<div class="ab-self-check">{rows}</div>'

    def __repr__(self) -> str:  # the default would print the answers wherever widgets cannot be drawn
        return self.words["title"]
