"""Short sounds that play in a page or notebook, when the reader asks."""

import io
from base64 import b64encode
from collections.abc import Mapping
from html import escape

import numpy as np
from numpy.typing import ArrayLike
from scipy.io import wavfile

from axesbits._arrays import numbers, whole


class Players:
    """A row of labelled players, one for each {label: samples}. Samples lie between −1 and 1."""

    def __init__(self, sounds: Mapping[str, ArrayLike], rate: int) -> None:
        self.files = {label: _wav(samples, whole(rate, "rate", 1)) for label, samples in sounds.items()}

    def __repr__(self) -> str:
        return "\n".join(self.files)

    def _repr_html_(self) -> str:
        players = "".join(
            '<div style="flex:0 1 18rem;min-width:0">'
            f'<div aria-hidden="true">{escape(label)}</div>'
            f'<audio controls aria-label="{escape(label)}" style="width:100%"'
            f' src="data:audio/wav;base64,{b64encode(file).decode("ascii")}"></audio></div>'
            for label, file in self.files.items()
        )
        row = "display:flex;flex-wrap:wrap;justify-content:center;gap:.5rem 2rem"
        return f'<div class="ab-players" style="{row}">{players}</div>'


def _wav(samples: ArrayLike, rate: int) -> bytes:
    sound = numbers(samples, "samples")
    if sound.ndim != 1 or sound.size == 0 or np.abs(sound).max() > 1:
        raise ValueError("samples must be one flat, non-empty list of numbers between −1 and 1")
    file = io.BytesIO()
    wavfile.write(file, rate, np.round(sound * 32767).astype(np.int16))
    return file.getvalue()
