"""What `exercises/problem-6.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__,
    pictures=["true_and_shuffled", "score_and_bill", "score_by_angle"],
    angle=["angle_explorer"],
    labelling=["labelling_explorer"],
)
