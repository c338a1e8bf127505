"""What `chapters/symmetry.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, pictures=["some_days", "covariances_and_axes", "strips_and_cosines"])
