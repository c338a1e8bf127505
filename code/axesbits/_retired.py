"""Released names that the package itself no longer uses. Only `_moved.py` leads here."""

from typing import Any, NamedTuple

from axesbits._arrays import Floats


class Moments(NamedTuple):
    """A cluster's size, mean and scatter, or those of a stack of clusters."""

    m: Any
    mean: Floats
    scatter: Floats
