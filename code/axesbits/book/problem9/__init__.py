"""What `exercises/problem-9.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, pictures=["balls_and_lines", "more_seeds", "worse_than_none"], cells=["cells_explorer"]
)
