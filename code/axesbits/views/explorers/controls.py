"""Real ipywidgets controls. Each gives a script one whole number: a value, or an option's index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from axesbits._arrays import whole


@dataclass(frozen=True)
class Control:
    widget: Any
    trait: str  # the widget's trait that holds the number
    label: str
    texts: list[str] | None = None  # how each position is shown and announced, if not as its number
    ends: tuple[str, list[int]] | None = None


def slider(
    label: str, low: int, high: int, value: int, *, ends: tuple[str, list[int]] | None = None
) -> Control:
    """A slider over whole numbers.

    With `ends=(name, highs)`, its upper end is `highs[i]` while the control of that name is at i, and a
    handle that rests at the end stays there.
    """
    widget = ipywidgets.IntSlider(
        whole(value, label, low, high),
        low,
        max(high, low + 1),
        disabled=high == low,
        **_slider_options(label),
    )
    return Control(widget, "value", label, ends=ends)


def steps(label: str, texts: Sequence[str], index: int = 0) -> Control:
    """A slider over a list, such as tolerances on a logarithmic scale. The script gets the index."""
    index = whole(index, label, 0, len(texts) - 1)
    options = [(_script_safe(text), place) for place, text in enumerate(texts)]
    single = len(options) == 1  # a track needs two ends
    widget = ipywidgets.SelectionSlider(
        options=options * (1 + single), index=index, disabled=single, **_slider_options(label)
    )
    return Control(widget, "index", label, list(texts))


def choice(label: str, texts: Sequence[str], index: int = 0) -> Control:
    """A dropdown. The script gets the index."""
    options = [(_script_safe(text), place) for place, text in enumerate(texts)]
    index = whole(index, label, 0, len(texts) - 1)
    return Control(
        ipywidgets.Dropdown(options=options, index=index, description=_script_safe(label)), "index", label
    )


def _slider_options(label: str) -> dict[str, Any]:
    # The kit shows the value, with its unit. A slider with no tooltip gets one that says "null".
    return {"description": _script_safe(label), "tooltip": _script_safe(label), "readout": False}


def _script_safe(text: str) -> str:
    """The same to the eye, but with a word joiner after each <, so it cannot close a page's script tag."""
    return text.replace("<", "<\u2060")
