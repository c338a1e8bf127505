"""What `exercises/problem-4.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, pictures=["three_bills", "box_before_and_after"], turning=["turning_explorer"]
)
