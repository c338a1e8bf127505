"""Where days and points come from. The made-up data is imported here; the rest loads on demand."""

from axesbits.data.made_up import lines, park, station

__all__ = ["lines", "park", "station"]
