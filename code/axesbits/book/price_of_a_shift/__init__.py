"""What `chapters/price-of-a-shift.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, pictures=["late_day", "two_descriptions", "rebuilding"])
