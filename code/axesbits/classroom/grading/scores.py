"""What is known of one student's work: the verdicts, the teacher's own marks, and the sums of both."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from axesbits.classroom.assigning.record import Entry, Record
from axesbits.classroom.grading.plan import Place
from axesbits.classroom.grading.runner import Mishap
from axesbits.classroom.grading.submissions import Submission
from axesbits.classroom.model import Part
from axesbits.classroom.questions import Verdict


@dataclass(frozen=True)
class HandMark:
    """What the teacher typed for one question, and the answer that stood beside it then."""

    marks: float | None
    comment: str
    answer: str


@dataclass(frozen=True)
class Result:
    """`status` is "graded", "missing" or the key of a reason. Only the graded have verdicts."""

    entry: Entry
    status: str
    files: list[Submission]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, float | str] = field(default_factory=dict)  # single numbers and text, to quote back
    mishaps: list[Mishap] = field(default_factory=list)
    code: list[str] = field(default_factory=list)  # the cells that were run
    modules: dict[str, str] = field(default_factory=dict)  # the .py files beside it
    texts: dict[str, str] = field(default_factory=dict)  # every answer, as the marks sheet shows it
    repaired: list[str] = field(default_factory=list)  # the answers that a run from the top did not give
    for_teacher: list[str] = field(default_factory=list)  # questions whose marks no program can give
    by_hand: dict[str, HandMark] = field(default_factory=dict)
    late: bool = False
    seen: list[str] = field(default_factory=list)  # the digests of files that `files` have replaced
    earlier_total: float | None = None  # of the work that this replaced
    passed_over: list[str] = field(default_factory=list)  # newer files that could not be graded

    @property
    def graded(self) -> bool:
        return self.status == "graded"

    @property
    def total(self) -> float | None:
        """None until every question has its mark."""
        return self.so_far() if self._is_marked(self.for_teacher) else None

    @property
    def standing(self) -> str:
        """The status, in the light of what the teacher has marked."""
        if self.graded:
            return "to_be_marked" if self.total is None else "graded"
        return self.status if self.total is None else "marked_by_hand"

    @property
    def changed(self) -> list[str]:
        """The questions whose answer is not the one that the teacher marked."""
        return [
            name
            for name, given in self.by_hand.items()
            if given.answer.split() != self.texts.get(name, "").split()
        ]

    def marks(self, *parts: Part) -> float | None:
        return self.so_far(*parts) if self._is_marked(_names(parts)) else None

    def so_far(self, *parts: Part) -> float:
        """The marks that have been given, in some parts or in all."""
        names = _names(parts) if parts else self.verdicts | self.by_hand
        return _sum(self.mark(name) or 0 for name in names)

    def mark(self, name: str) -> float | None:
        given = self.by_hand.get(name)
        return given.marks if given and given.marks is not None else self.automatic(name)

    def automatic(self, name: str) -> float | None:
        return self.verdicts[name].marks if name in self.verdicts and name not in self.for_teacher else None

    def _is_marked(self, names: Iterable[str]) -> bool:
        begun = self.graded or any(given.marks is not None for given in self.by_hand.values())
        return begun and all(self.mark(name) is not None for name in names if name in self.for_teacher)


def parts_of(record: Record) -> dict[Place, Part]:
    return record.parts


def worth(record: Record, *parts: Part) -> float:
    """The marks of some parts, or of the whole assignment, as they were when it was set."""
    return _sum(record.marks.get(name, 0) for name in (_names(parts) if parts else record.marks))


def ungraded(record: Record, entry: Entry, status: str, files: list[Submission]) -> Result:
    for_teacher = [name for name, marks in record.marks.items() if marks]
    return Result(entry, status, files, for_teacher=for_teacher, late=any(file.late for file in files))


def _names(parts: Iterable[Part]) -> list[str]:
    return [question.name for part in parts for question in part.questions]


def _sum(marks: Iterable[float]) -> float:
    """7 rather than 7.0, and 0.3 rather than 0.30000000000000004."""
    total = round(float(sum(marks)), 6)
    return int(total) if total.is_integer() else total
