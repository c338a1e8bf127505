"""What `chapters/digits.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, pictures=["samples", "clusters", "by_tolerance", "by_dimension"])
