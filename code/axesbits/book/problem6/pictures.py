"""Pictures for problem 6: two labellings, their score beside their whole bill, and the score by angle."""

from collections.abc import Callable

import numpy as np

from axesbits._arrays import Floats, Ints
from axesbits.rate import code_length, rate_reduction
from axesbits.views.drawing_days import label
from axesbits.views.drawing_points import draw_bits, draw_points
from axesbits.views.palette import INK, LABEL_BITS, MUTED
from axesbits.views.picture import Picture
from axesbits.words import say


def true_and_shuffled(points: Floats, truth: Ints, shuffled: Ints) -> Picture:
    """The same points, coloured by each labelling."""
    with Picture(say("problem6.picture.labellings"), panels=2, size=(3.4, 2.8)) as picture:
        names = "common.true", "explorer_labelling.shuffled"
        for panel, labels, name in zip(picture.panels, (truth, shuffled), names, strict=True):
            draw_points(panel, points, labels)
            panel.set_title(say(name))
    return picture


def score_and_bill(points: Floats, truth: Ints, shuffled: Ints, eps: float) -> Picture:
    """ΔR of the three labellings, beside all the bits that each needs."""
    labellings = {
        say("common.true"): truth,
        say("problem6.picture.shuffled"): shuffled,
        say("common.singletons"): np.arange(len(points)),
    }
    scores = [rate_reduction(points, labels, eps) for labels in labellings.values()]
    lengths = {name: code_length(points, labels, eps) for name, labels in labellings.items()}
    true, _, singletons = (length.total for length in lengths.values())
    description = say("problem6.picture.bills", score=scores[-1], true=true, singletons=singletons)
    with Picture(description, panels=2, size=(3.5, 2.4)) as picture:
        left, right = picture.panels
        bars = left.barh(list(labellings), scores, 0.6, color=MUTED)
        left.bar_label(bars, fmt="{:.2f}", padding=3, fontsize=9)
        left.set(xlabel=say("common.bits_per_point"), xlim=(0, 1.2 * max(scores)), ylim=(2.5, -1.2))
        left.tick_params(axis="y", length=0)
        left.spines.left.set_visible(False)
        left.set_title(say("problem6.picture.score"))
        draw_bits(right, lengths)
        right.set_title(say("problem6.picture.bill"))
    return picture


def score_by_angle(
    score: Callable[[float, float], float], eps: float, angle: float, paying: float
) -> Picture:
    """`score(angle, eps)` from 0° to 90°, and where it passes the one bit that a label costs."""
    angles = np.linspace(0, 90, 181)
    description = say("problem6.picture.angles", most=score(90, eps), paying=paying)
    with Picture(description, size=(4.2, 2.9)) as picture:
        (panel,) = picture.panels
        panel.plot(angles, [score(each, eps) for each in angles], color=INK)
        panel.axhline(1, color=LABEL_BITS, linestyle="--", linewidth=1.2)
        label(panel, say("problem6.picture.label"), (90, 1), LABEL_BITS, ha="right")
        for marked in (paying, angle, 90):
            panel.plot(marked, score(marked, eps), "o", color=INK, markersize=5, clip_on=False)
        label(panel, f"{paying:.1f}°", (paying, 1), offset=(5, -12), ha="left")
        for marked in (angle, 90):
            label(
                panel, f"{score(marked, eps):.2f}", (marked, score(marked, eps)), offset=(-3, 6), ha="right"
            )
        panel.set(xlabel=say("explorer_angle.rates.x"), ylabel=say("problem6.picture.saving"))
        panel.set(xlim=(0, 90), xticks=range(0, 91, 15), ylim=(0, 1.15 * score(90, eps)))
    return picture
