"""What `exercises/problem-3.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__,
    pictures=["loss_curve", "column_as_mixture", "same_day_other_codes"],
    training=["training_explorer"],
)
