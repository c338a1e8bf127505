"""Handwritten digits, 8 × 8 pixels each, from scikit-learn.

They are its copy of the test set of "Optical Recognition of Handwritten Digits", by E. Alpaydin and
C. Kaynak (1998): UCI Machine Learning Repository, doi:10.24432/C50P49, under CC BY 4.0.
"""

from collections.abc import Iterable

import numpy as np

from axesbits._arrays import Floats, Ints, whole


def handwritten(digits: Iterable[int] = range(10)) -> tuple[Floats, Ints]:
    """Each image of these digits as a row of 64 amounts of ink, from 0 to 16, and the digit it shows."""
    from sklearn.datasets import load_digits

    wanted = [whole(digit, "a digit", 0, 9) for digit in digits]
    if not wanted:
        raise ValueError("digits is empty: name at least one, from 0 to 9")
    images, truth = load_digits(return_X_y=True)
    keep = np.isin(truth, wanted)
    return images[keep], truth[keep]
