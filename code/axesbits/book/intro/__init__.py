"""What `chapters/intro.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, pictures=["two_questions"])
