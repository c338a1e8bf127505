"""What `exercises/problem-5.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, pictures=["forecast", "gain_at_every_ruler"], ruler=["ruler_explorer"]
)
