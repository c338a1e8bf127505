"""Pictures for problem 5: a forecast of the line's cost that fails, and the gain at every ruler."""

import numpy as np

from axesbits._arrays import Floats
from axesbits.rate import coding_rate
from axesbits.views.drawing_days import label
from axesbits.views.palette import CLUSTERS, INK, MUTED
from axesbits.views.picture import Picture, log_scale
from axesbits.words import say


def forecast(line: Floats, eps: float, halvings: int) -> Picture:
    """The line's rate after each halving of ε, beside the forecast of one more bit each time."""
    made = np.arange(halvings + 1)
    rates = np.array([coding_rate(line, eps / 2**each) for each in made])
    guess = rates[0] + made
    description = say("problem5.picture.forecast", halvings=halvings, guess=guess[-1], rate=rates[-1])
    with Picture(description, size=(4.2, 3)) as picture:
        (panel,) = picture.panels
        panel.plot(made, guess, "--", color=MUTED)
        panel.plot(made, rates, color=CLUSTERS[0], marker="o", markersize=4, clip_on=False)
        real, guessed = (
            say("problem5.picture.real", bits=rates[-1]),
            say("problem5.picture.guess", bits=guess[-1]),
        )
        label(panel, real, (halvings, rates[-1]), CLUSTERS[0], (-9, -1), ha="right")
        label(panel, guessed, (halvings, guess[halvings // 2]), MUTED, (0, -8), ha="right", va="top")
        panel.set(xlabel=say("problem5.picture.halvings", eps=eps), ylabel=say("common.bits_per_point"))
        panel.set(xlim=(0, halvings), ylim=(0, 1.08 * rates[-1]))
    return picture


def gain_at_every_ruler(line: Floats, plane: Floats, ball: Floats, crossing: float) -> Picture:
    """Bits gained by halving ε, from a ruler longer than the clouds to one far below their noise."""
    tolerances = np.geomspace(30 * ball.std(), crossing / 30, 120)
    flat = np.sqrt(crossing * 2.5 * ball.std())  # halfway between the two rises
    with Picture(say("problem5.picture.gains", crossing=crossing), size=(4.2, 3)) as picture:
        (panel,) = picture.panels
        for number, (name, points) in enumerate({"line": line, "plane": plane, "ball": ball}.items()):
            gains = [coding_rate(points, eps / 2) - coding_rate(points, eps) for eps in tolerances]
            panel.plot(tolerances, gains, color=CLUSTERS[number])
            label(panel, say(f"explorer_ruler.{name}"), (flat, number + 1), CLUSTERS[number], (0, 6))
        panel.plot(crossing, 2, "o", color=INK, markersize=5)
        label(panel, f"ε = {crossing:.3g}", (crossing, 2), offset=(7, -8), ha="left")
        log_scale(panel)
        panel.set(xlim=tolerances[[0, -1]], ylim=(0, 3.4), yticks=range(4))
        panel.set(xlabel=say("explorer_ruler.rates.x"), ylabel=say("problem5.picture.gain"))
        panel.grid(axis="y")
    return picture
