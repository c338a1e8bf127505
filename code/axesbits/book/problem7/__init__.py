"""What `exercises/problem-7.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, pictures=["short_codes", "same_address", "when_it_pays"], shelves=["shelves_explorer"]
)
