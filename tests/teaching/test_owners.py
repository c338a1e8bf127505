"""Work goes to whoever handed it in, and to nobody when the signs disagree."""

import json

import pytest

from axesbits.classroom.assigning.record import Entry
from axesbits.classroom.grading.owners import Owners
from axesbits.classroom.grading.submissions import sort_out
from axesbits.classroom.grading.uploads import Upload
from axesbits.classroom.platforms.model import Account
from axesbits.words import LANGUAGES, speaking

NAMES = {"1203": "Ann Lee", "1226": "Bo Park", "2026": "김민수", "2": "김수민", "c_3": "Ann Lee"}
ACCOUNTS = {
    "canvas": ["41872", "42013", "42100", "77", "42200"],
    "moodle": ["7310", "7315", "7320", "7", "7330"],
}


def stamp(student):
    return f"axesbits-{list(NAMES).index(student):016}"


def students(platform=None, named=True):
    return [
        Entry(
            student, name * named, stamp(student), {}, platform and Account(platform, ACCOUNTS[platform][at])
        )
        for at, (student, name) in enumerate(NAMES.items())
    ]


def hand_in(files, platform=None, named=True):
    """Each file is a different notebook, with the stamps of the students given."""

    def content(path, stamped):
        source = f"# {path!r} {' '.join(map(stamp, stamped.split()))}"
        return json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()

    uploads = [
        Upload(path, b"x = 1", "not_a_notebook", True)
        if path.endswith(".py")
        else Upload(path, content(path, stamped))
        for path, stamped in files.items()
    ]
    return sort_out(uploads, students(platform, named))


def owners(handed_in):
    return {file.path: student for student, files in handed_in.owned.items() for file in files}


@pytest.mark.parametrize("with_own", [False, True])
@pytest.mark.parametrize(
    ("platform", "own", "copy"),
    [
        ("canvas", "a_41872_9001_hw.ipynb", "b_42013_9006_hw.ipynb"),
        ("canvas", "a_41872_9001_hw.ipynb", "b_42013_9006_1203.ipynb"),
        ("canvas", "a_41872_9001_hw.ipynb", "b_42013_9006_a_41872_9001_hw.ipynb"),
        ("canvas", "a_41872_9001_hw.ipynb", "b_42013_9006_x_1203_attempt_2026-03-02-10-11-12_hw.ipynb"),
        ("canvas", "a_41872_9001_hw.ipynb", "b_42013_9006_hw.zip/1203/a_41872_9001_hw.ipynb"),
        ("moodle", "A_7310_assignsubmission_file/hw.ipynb", "B_7315_assignsubmission_file/hw.ipynb"),
        ("moodle", "A_7310_assignsubmission_file_/hw.ipynb", "B_7315_assignsubmission_file_/1203.ipynb"),
        ("moodle", "A_7310_assignsubmission_file_hw.ipynb", "2026/B_7315_assignsubmission_file_1203.ipynb"),
        (None, "leeann_41872_9001_1203.ipynb", "parkbo_LATE_42013_9006_1203.ipynb"),
        (None, "1203.ipynb", "Bo Park_7315_assignsubmission_file/1203.ipynb"),
        (None, "1203.ipynb", "1226 Bo Park_7315_assignsubmission_file/hw.ipynb"),
        (None, "1203.ipynb", "HW 1_1226_attempt_2026-03-02-10-11-12_1203.ipynb"),
        (None, "1203.ipynb", "1226/1203.ipynb"),
        (None, "1203.ipynb", "1226.zip/1203.ipynb"),
        (None, "1203.ipynb", "1226_Bo Park.ipynb"),
    ],
)
def test_a_classmates_notebook_counts_against_whoever_uploaded_it(platform, own, copy, with_own):
    handed_in = hand_in({copy: "1203", **({own: "1203"} if with_own else {})}, platform)
    assert owners(handed_in) == {copy: "1226", **({own: "1203"} if with_own else {})}
    assert handed_in.choose("1226").issued_to == "1203"


@pytest.mark.parametrize(
    ("path", "stamped", "student"),
    [
        ("1203_hw_1226.ipynb", "1203", "1203"),
        ("1203_hw_1226.ipynb", "", "1203"),
        ("1226 final.ipynb", "1203 1226", "1226"),  # a friend's setup cell was pasted in
        ("hw_1_2_final.ipynb", "1203", "1203"),
        ("2/hw.ipynb", "2", "2"),
        ("민수김_501_9001_hw.ipynb", "2", "2026"),
        ("민수 김_501_assignsubmission_file/hw.ipynb", "", "2026"),
        ("parkbojames_501_9001_hw.ipynb", "1226", "1226"),
        ("leeann_501_9001_hw.ipynb", "c_3", "c_3"),  # one of two namesakes
        ("anon_Xy12z_9001_hw.ipynb", "1203", "1203"),
        ("HW_1_c_3_attempt_2026-03-02-10-11-12_hw.ipynb", "", "c_3"),
        ("과제_alee_시도_2026-03-02-10-11-12_hw.ipynb", "1203", "1203"),
    ],
)
def test_a_file_is_given_when_its_signs_agree(path, stamped, student):
    assert owners(hand_in({path: stamped})) == {path: student}


@pytest.mark.parametrize("name", ["HW 1_{}_attempt_2026-03-02-10-11-12_hw.ipynb", "2026/{}.ipynb"])
def test_a_year_is_not_a_student(name):
    files = {name.format(student): student for student in ("1203", "1226", "2026")}
    assert owners(hand_in(files)) == files


@pytest.mark.parametrize(
    ("path", "stamped", "platform", "candidates"),
    [
        ("1226_hw.ipynb", "1203", None, ("1203", "1226")),
        ("1226_1203.ipynb", "1203", None, ("1203", "1226")),
        ("hw_1226.ipynb", "1203", None, ("1203", "1226")),
        ("Bo Park.ipynb", "1203", None, ("1203", "1226")),
        ("hw_2026.ipynb", "", None, ("2026",)),
        ("hw.ipynb", "1203 1226", None, ("1203", "1226")),
        ("b_42013_9006_hw.ipynb", "1203", None, ("1203",)),
        ("B_7315_assignsubmission_file/1203.ipynb", "1203", None, ("1203",)),
        ("leeann_501_9001_hw.ipynb", "1226", None, ("1203", "1226", "c_3")),
        ("leeann_999_9001_hw.ipynb", "1203", "canvas", ("1203",)),  # not on the list that was exported
    ],
)
def test_signs_that_disagree_give_a_question_and_no_owner(path, stamped, platform, candidates):
    handed_in = hand_in({path: stamped}, platform)
    (stray,) = handed_in.strays
    assert (owners(handed_in), stray.doubt.students) == ({}, candidates)
    assert {handed_in.choose(student) for student in candidates} == {"in_doubt"}
    for language in LANGUAGES:
        with speaking(language):
            assert all(text in stray.doubt.question for text in (*candidates, "--update"))
    assert owners(hand_in({f"{candidates[-1]}.ipynb": stamped}, platform)) == {
        f"{candidates[-1]}.ipynb": candidates[-1]
    }


def test_a_doubt_takes_nothing_from_a_student_whose_own_file_is_certain():
    handed_in = hand_in({"parkbo_501_9001_hw.ipynb": "1226", "c_502_9002_hw.ipynb": "1226"})
    assert handed_in.choose("1226").path == "parkbo_501_9001_hw.ipynb"


def test_with_no_names_a_stamp_serves_until_two_accounts_hand_it_in():
    files = {"a_501_9001_hw.ipynb": "1203", "b_502_9002_hw.ipynb": "1203", "c_503_9003_hw.ipynb": "2"}
    handed_in = hand_in(files, named=False)
    assert owners(handed_in) == {"c_503_9003_hw.ipynb": "2"}
    assert [file.doubt.account for file in handed_in.strays] == ["a (501)", "b (502)"]


def test_deciding_leaves_the_callers_stamps_alone():
    known, stamped = Owners(students()), {"1203"}
    assert known.decide([(known.place("hw.ipynb"), stamped)]) == ["1203"]
    assert stamped == {"1203"}


@pytest.mark.parametrize(
    ("path", "late"),
    [
        ("a_LATE_41872_9001_hw.ipynb", True),
        ("LATE_anon_Xy12z_9001_hw.ipynb", True),
        ("a_41872_9001_LATE_hw.ipynb", False),
        ("late/1203.ipynb", True),
        ("1203.ipynb", None),
    ],
)
def test_lateness_is_the_platforms_word_or_the_teachers(path, late):
    assert hand_in({path: "1203"}, "canvas").choose("1203").late is late


@pytest.mark.parametrize(
    ("notebook", "module", "name"),
    [
        ("a_41872_9001_hw.ipynb", "a_41872_9002_helper-1.py", "helper.py"),
        ("a_41872_9001_x.zip/hw/hw.ipynb", "a_41872_9001_x.zip/hw/lib/helper.py", "lib/helper.py"),
        ("Ann Lee_7310_assignsubmission_file/hw.ipynb", "Ann Lee_7310_assignsubmission_file/h.py", "h.py"),
        ("mine.zip/hw.ipynb", "mine.zip/helper.py", "helper.py"),
        ("1203.ipynb", "1203_helper.py", "helper.py"),
        ("1203.ipynb", "helper.py", None),  # it could be the classmate's
        ("1203/hw.ipynb", "1203/../helper.py", None),
    ],
)
def test_a_module_goes_with_its_owners_notebook_alone(notebook, module, name):
    handed_in = hand_in({notebook: "1203", module: "", "1226.ipynb": "1226"}, "canvas")
    work = handed_in.choose("1203")
    assert work.modules == ({name: b"x = 1"} if name else {})
    assert not handed_in.choose("1226").modules
    assert (work.digest != hand_in({notebook: "1203"}, "canvas").choose("1203").digest) == bool(name)
