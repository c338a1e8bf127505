"""The numbers that the textbook prints, and the code that computes each."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__, comparison=["PrintedNumber", "compare", "compute"], table=["table_of"]
)
