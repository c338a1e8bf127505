"""Pictures for problem 4: three bills for the same day, and a box around a slanted cloud."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Rectangle

from axesbits._arrays import Floats
from axesbits.rate import separate_bits
from axesbits.views.drawing_days import label
from axesbits.views.palette import FOURIER, INK, LEARNED, MUTED, PAPER, POINT_BITS
from axesbits.views.picture import Picture
from axesbits.words import say

BASES = (
    ("problem4.picture.hours", MUTED, "-"),
    ("common.fourier", FOURIER, "--"),
    ("common.learned", LEARNED, "-"),
)


def three_bills(tables: Sequence[Floats], eps: float, rate: float) -> Picture:
    """The separate cost in hour, Fourier and learned coordinates: line by line, and in total beside R."""
    bills = [np.sort(separate_bits(days.var(axis=0), days.shape[1], eps))[::-1] for days in tables]
    hours, fourier, learned = totals = [bill.sum() for bill in bills]
    description = say("problem4.picture.bills", hours=hours, fourier=fourier, learned=learned)
    keys, colours, _ = zip(*BASES, strict=True)
    with Picture(description, panels=2, size=(3.4, 2.8)) as picture:
        left, right = picture.panels
        for bill, (key, colour, dash) in zip(bills, BASES, strict=True):
            left.plot(np.arange(1, len(bill) + 1), bill, dash, color=colour, marker=".", label=say(key))
        left.set(xlabel=say("problem4.picture.rank"), xticks=[1, 6, 12, 18, 24], ylim=(0, None))
        left.legend()
        bars = right.bar(list(map(say, keys)), totals, 0.6, color=colours)
        right.bar_label(bars, fmt="{:.2f}", padding=-14, color=PAPER, fontweight="bold")
        right.axhline(rate, color=INK, linewidth=1.2, linestyle="--")
        label(right, f"R = {rate:.2f}", (2, rate))
        for panel, title in ((left, "each"), (right, "total")):
            panel.set_title(say(f"problem4.picture.{title}"))
            panel.set_ylabel(say("problem4.picture.bits"))
    return picture


def box_before_and_after(days: Floats, hour: int, eps: float) -> Picture:
    """Two neighbouring hours under the box that separate coding fills, along the hours and then turned."""
    pair = days[:, hour : hour + 2] - days[:, hour : hour + 2].mean(axis=0)
    frames = np.eye(2), np.linalg.svd(pair, full_matrices=False).Vh
    widths = [np.sqrt((pair @ frame.T).var(axis=0) + eps**2 / days.shape[1]) for frame in frames]
    before, after = (each.prod() for each in widths)
    description = say("problem4.picture.boxes", first=hour, second=hour + 1, share=after / before)
    titles = say("problem4.picture.upright"), say("problem4.picture.turned", share=after / before)
    reach = 1.05 * max(np.abs(pair).max(), *(2 * np.hypot(*each) for each in widths[1:]))
    with Picture(description, panels=2, size=(3.4, 3.3)) as picture:
        for panel, frame, (along, across), title in zip(picture.panels, frames, widths, titles, strict=True):
            angle = np.degrees(np.arctan2(frame[0, 1], frame[0, 0]))
            corner, sides = (-2 * along, -2 * across), (4 * along, 4 * across)
            panel.add_patch(
                Rectangle(corner, *sides, angle=angle, rotation_point="center", fc=POINT_BITS, alpha=0.3)
            )
            panel.plot(*pair.T, ".", color=INK, markersize=3.5, markeredgewidth=0)
            panel.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
            panel.set_xlabel(say("problem4.picture.at_hour", hour=hour))
            panel.set_ylabel(say("problem4.picture.at_hour", hour=hour + 1))
            panel.set_title(title)
    return picture
