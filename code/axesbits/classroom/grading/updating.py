"""Bring earlier results up to date: grade the files that are new, and leave everyone else as they were."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from axesbits.classroom.assigning.record import Record
from axesbits.classroom.grading.marks_sheet import HandMarks
from axesbits.classroom.grading.scores import HandMark, Result, ungraded
from axesbits.classroom.grading.stored import Earlier
from axesbits.classroom.grading.submissions import Submission, Submissions


def still_to_grade(handed_in: Submissions, earlier: Earlier) -> Submissions:
    """Each student's new files or, if they have no marks yet, those tried before; and all the strays."""
    owned = defaultdict(list)
    for student, files in handed_in.owned.items():
        if (old := earlier.results.get(student)) and old.files:
            tried = {file.digest for file in old.files}
            notebooks = [file for file in files if file.fault != "not_a_notebook"]
            new = [file for file in notebooks if file.digest not in tried and file.digest not in old.seen]
            files = new if new or old.graded else [file for file in files if file.digest in tried]
        if files:
            owned[student] = files
    present = [*handed_in.strays, *chain(*handed_in.owned.values())]
    paths, digests = {file.path for file in present}, {file.digest for file in present if not file.fault}
    kept = [
        file
        for file in earlier.strays
        if file.path not in paths and (file.doubt or file.digest not in digests)
    ]
    answered = settled(handed_in, earlier)
    return Submissions(owned, [file for file in kept + handed_in.strays if _key(file) not in answered])


def settled(handed_in: Submissions, earlier: Earlier) -> list[str]:
    """The doubts that are over: the file has come under its owner's name, or has gone and nobody needs it."""
    before = {_key(file) for old in earlier.results.values() for file in old.files}
    given = {file.digest for file in chain(*handed_in.owned.values()) if _key(file) not in before}
    left = {file.path for file in handed_in.strays}

    def is_spare(path: str, students: Sequence[str]) -> bool:
        return path not in left and bool(students) and all(map(handed_in.owned.get, students))

    return earlier.settled + [
        _key(file)
        for file in earlier.strays
        if file.doubt and (file.digest in given or is_spare(file.path, file.doubt.students))
    ]


def merged(record: Record, fresh: Sequence[Result], handed_in: Submissions, earlier: Earlier) -> list[Result]:
    """A result for each student, from those just made for `still_to_grade`'s files and the earlier ones."""
    made = {result.entry.id: result for result in fresh}
    known = {file.digest for file in earlier.strays if not file.late}
    for each in earlier.results.values():
        known.update(each.seen, (file.digest for file in each.files))
    results = []
    for entry in record.students:
        old, new = earlier.results.get(entry.id), made.get(entry.id)
        if new:
            results.append(_succeeded(old, new, known) if old else new)
        elif old and old.files:
            results.append(old)
        else:
            results.append(ungraded(record, entry, str(handed_in.choose(entry.id)), []))
    return results


def still_late(results: Sequence[Result], earlier: Earlier) -> list[Result]:
    """Grading everybody again does not put late work on time."""
    late = {(id, file.digest) for id, old in earlier.results.items() if old.late for file in old.files}
    return [
        replace(
            result, late=result.late or any((result.entry.id, file.digest) in late for file in result.files)
        )
        for result in results
    ]


def hand_marks(earlier: Earlier) -> HandMarks:
    return {(id, name): given for id, old in earlier.results.items() for name, given in old.by_hand.items()}


def with_hand_marks(results: Sequence[Result], marks: HandMarks) -> list[Result]:
    by_student: dict[str, dict[str, HandMark]] = defaultdict(dict)
    for (student, name), given in marks.items():
        by_student[student][name] = given
    return [replace(result, by_hand=by_student[result.entry.id]) for result in results]


def _succeeded(old: Result, new: Result, known: set[str]) -> Result:
    """Newer work takes the older's place, unless that would leave a student who had marks without any."""
    if old.graded and not new.graded:
        return replace(old, passed_over=[file.path for file in new.files])
    digests = {file.digest for file in new.files}
    if old.graded and (old.code, old.modules, old.texts) == (new.code, new.modules, new.texts):
        return replace(old, seen=sorted(digests.union(old.seen)), passed_over=[])  # only saved again
    arrived = any(file.digest not in known and file.late is not False for file in new.files)
    tried = {file.digest for file in old.files}
    return replace(
        new,
        late=new.late or arrived or (old.late and digests <= tried),
        seen=sorted(tried.union(old.seen) - digests),
        earlier_total=old.so_far() if old.graded else None,
    )


def _key(file: Submission) -> str:
    return f"{file.digest} {file.path}"
