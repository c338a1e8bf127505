"""The list of verdicts that a notebook shows after `check(...)`."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from axesbits.views.palette import AMBER, GREEN, MUTED, VERMILION, themed

# A sign as well as a colour for each status. Any other status is neutral.
SIGNS = {
    "right": ("✓", GREEN),
    "wrong_turn": ("→", AMBER),
    "wrong": ("✗", VERMILION),
    "unreadable": ("?", VERMILION),
    "error": ("!", VERMILION),
}
NEUTRAL = ("○", MUTED)


class Line(NamedTuple):
    part: str
    name: str
    status: str
    reply: str
    checked: bool  # whether it counts in the summary


def themed_signs() -> dict[str, list[str]]:
    """Each status's sign and CSS colour, for a script. "blank" stands for every neutral one."""
    return {status: [sign, themed(hue)] for status, (sign, hue) in (SIGNS | {"blank": NEUTRAL}).items()}


def report_text(summary: str, lines: Sequence[Line]) -> str:
    rows = (f"{SIGNS.get(line.status, NEUTRAL)[0]} {line.part} {line.name}: {line.reply}" for line in lines)
    return "\n".join([summary, *rows])


def report_html(summary: str, lines: Sequence[Line]) -> str:
    items = f'<ul style="list-style:none;margin:0;padding:0">{"".join(map(_item, lines))}</ul>'
    return (
        '<div class="ab-check tex2jax_ignore mathjax_ignore" style="overflow-wrap:anywhere;text-align:left">'
        f"<p><strong>{escape(summary)}</strong></p>{items if lines else ''}</div>"
    )


def _item(line: Line) -> str:
    sign, colour = SIGNS.get(line.status, NEUTRAL)
    return (
        '<li style="display:flex;gap:.5em;margin:.15em 0">'
        f'<b aria-hidden="true" style="flex:0 0 1em;color:{colour};color:{themed(colour)}">{sign}</b>'
        f"<span>{escape(line.part)} <code>{escape(line.name)}</code>: {escape(line.reply)}</span></li>"
    )
