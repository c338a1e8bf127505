"""What `exercises/problem-2.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, pictures=["one_hour_apart", "waves_in_pairs", "the_trade"], circulant=["circulant_explorer"]
)
