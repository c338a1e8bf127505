"""The problems: what each gives and asks, and how an answer is judged. See docs/problems.md."""

from axesbits.classroom.checking import check, givens, self_check

__all__ = ["check", "givens", "self_check"]
