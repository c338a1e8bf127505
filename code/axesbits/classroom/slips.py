"""Wrong turns that several problems share."""

from collections.abc import Callable

import numpy as np

from axesbits.classroom.questions import WrongTurn


def unit_slips(right: Callable[..., float]) -> list[WrongTurn]:
    """For an answer in bits: natural logarithms, and the formula's ½ left out."""
    return [
        WrongTurn("check.hint.nats", lambda *given: np.log(2) * right(*given)),
        WrongTurn("check.hint.half_missing", lambda *given: 2 * right(*given)),
    ]
