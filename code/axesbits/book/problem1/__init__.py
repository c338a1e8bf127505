"""What `exercises/problem-1.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, pictures=["two_ledgers", "amount_of_a_shape", "carried_to_the_park"])
