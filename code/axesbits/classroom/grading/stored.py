"""results.json: all that is needed to write a results folder again, without running a notebook."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from axesbits.classroom.assigning.record import Entry, Record
from axesbits.classroom.grading.kernel import Fault
from axesbits.classroom.grading.runner import Mishap
from axesbits.classroom.grading.scores import HandMark, Result
from axesbits.classroom.grading.submissions import Doubt, Submission
from axesbits.classroom.questions import Verdict

FORMAT = 1
STORE = "results.json"
FILE_FACTS = ("path", "fault", "issued_to", "late", "digest")


@dataclass(frozen=True)
class Earlier:
    """What a results folder holds. Of another assignment's results, nothing is read."""

    results: dict[str, Result] = field(default_factory=dict)
    strays: list[Submission] = field(default_factory=list)
    plain_ids: bool = False
    settled: list[str] = field(default_factory=list)  # the doubtful files whose owners are now known
    same_problems: bool = True  # and the same variants, so the teacher's marks apply
    same_settings: bool = True  # and the same marks and language, so the verdicts do


def as_store(
    record: Record,
    results: Sequence[Result],
    strays: Sequence[Submission],
    plain_ids: bool,
    settled: Sequence[str],
) -> bytes:
    students = {
        result.entry.id: {
            name: value for name, value in asdict(replace(result, files=[])).items() if name != "entry"
        }
        | {"files": list(map(_file_facts, result.files))}
        for result in results
    }
    stored = {
        "format": FORMAT,
        "assignment": record.class_stamp,
        "language": record.language,
        "marks": record.marks,
        "plain_ids": plain_ids,
        "students": students,
        "strays": list(map(_file_facts, strays)),
        "settled": list(settled),
    }
    return json.dumps(stored, ensure_ascii=False, indent=1).encode("utf-8", "replace")


def read_store(folder: Path, record: Record) -> Earlier:
    if not (path := folder / STORE).exists():
        return Earlier()
    advice = "grade all the files again with --force, which keeps a copy"
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            return _earlier(stored, record)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged: {advice}") from None
    raise ValueError(
        f"{path} has format {stored['format']}, and this release reads {FORMAT}: upgrade, or {advice}"
    )


def _earlier(stored: dict[str, Any], record: Record) -> Earlier:
    entries = {entry.id: entry for entry in record.students}
    if stored["assignment"] != record.class_stamp or stored["students"].keys() - entries.keys():
        return Earlier(same_problems=False, same_settings=False)
    return Earlier(
        {student: _result(entries[student], facts) for student, facts in stored["students"].items()},
        list(map(_file, stored["strays"])),
        stored["plain_ids"],
        stored["settled"],
        same_settings=(stored["marks"], stored["language"]) == (record.marks, record.language),
    )


def _result(entry: Entry, facts: dict[str, Any]) -> Result:
    built: dict[str, Any] = {
        "entry": entry,
        "files": list(map(_file, facts["files"])),
        "verdicts": {name: Verdict(**each) for name, each in facts["verdicts"].items()},
        "by_hand": {name: HandMark(**each) for name, each in facts["by_hand"].items()},
        "mishaps": [
            Mishap(each["place"] and tuple(each["place"]), each["code"], Fault(**each["fault"]))
            for each in facts["mishaps"]
        ],
    }
    return Result(**{each.name: (facts | built)[each.name] for each in fields(Result)})


def _file_facts(file: Submission) -> dict[str, Any]:
    return {name: getattr(file, name) for name in FILE_FACTS} | {"doubt": file.doubt and asdict(file.doubt)}


def _file(facts: dict[str, Any]) -> Submission:
    doubt = facts["doubt"] and Doubt(**facts["doubt"])
    return Submission(**{name: facts[name] for name in FILE_FACTS}, doubt=doubt)
