"""The problems: what each gives and asks, and how an answer is judged. See docs/problems.md."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(__name__, checking=["check", "givens", "self_check"], sheet=["problem_sheet"])
