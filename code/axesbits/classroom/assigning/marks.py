"""What each question is worth: its own marks, or its share of what the teacher gives to its kind."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from axesbits.classroom.questions import Function, Question, Why

KINDS = ("numbers", "code", "written")


def kind_of(question: Question) -> str:
    return "written" if isinstance(question, Why) else "code" if isinstance(question, Function) else "numbers"


def share_out(questions: Sequence[Question], shares: Mapping[str, float] | None) -> dict[str, float]:
    """The marks of one problem's questions, in hundredths that add up to each share exactly.

    Numbers keep their proportions, so one that is the same for everybody still earns nothing.
    """
    if shares is None:
        return {question.name: question.marks for question in questions}
    marks = dict.fromkeys((question.name for question in questions), 0.0)
    for kind, share in shares.items():
        weights = {
            each.name: each.marks if kind == "numbers" else 1 for each in questions if kind_of(each) == kind
        }
        if total := sum(weights.values()):
            ends = [round(100 * share * so_far / total) for so_far in accumulate(weights.values(), initial=0)]
            marks.update(zip(weights, ((end - start) / 100 for start, end in pairwise(ends)), strict=True))
    return marks
