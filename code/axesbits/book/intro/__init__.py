"""What `chapters/intro.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, front=["front_explorer"], pictures=["two_questions"])
