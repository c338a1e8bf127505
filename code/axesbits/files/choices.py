"""How a reader says that a file cannot be read without the user's choice."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from axesbits.words import say

MOST_LISTED = 80


class NeedsChoice(ValueError):
    """A message, with the options that would answer it, each as the words of a command line."""

    def __init__(self, message: str, answers: Iterable[Sequence[str]] = ()) -> None:
        super().__init__(message)
        self.answers = [list(answer) for answer in answers][:MOST_LISTED]


def listing(items: Iterable[object], most: int = MOST_LISTED) -> str:
    """Items between commas, cut short if there are many."""
    texts = [shortened(str(item)) for item in items]
    shown = ", ".join(texts[:most])
    return shown if len(texts) <= most else say("files.and_more", items=shown, count=len(texts) - most)


def shortened(text: str, most: int = 60) -> str:
    """A cell's text on one line, without control codes, fit to be quoted in a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"


def nearest_first(wanted: str, candidates: Iterable[str]) -> list[str]:
    """Those that contain the text come first, then the most alike."""
    wanted, candidates = wanted.casefold(), list(candidates)
    candidates.sort(key=lambda text: wanted not in text.casefold())

    def distance(text: str) -> tuple[bool, float]:
        likeness = SequenceMatcher(None, wanted, text.casefold()[:100]).ratio()
        return wanted not in text.casefold(), -likeness if likeness >= 0.5 else 0

    return sorted(candidates[:5000], key=distance) + candidates[5000:]
