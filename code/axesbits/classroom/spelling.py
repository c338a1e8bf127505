"""The forms in which two spellings of an id, a name or a heading are the same."""

import re
import unicodedata


def folded(text: str) -> str:
    """The form in which two ids are the same file on some disk, whatever their case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def letters(text: str) -> str:
    """Only the letters and digits, folded."""
    return re.sub(r"[\W_]", "", folded(text))


def heading(cell: str) -> str:
    """`Student ID`, `student_id` and `학 번(필수)` without their spacing, case and remark."""
    return letters(re.sub(r"(?<=.)\(.*\)", "", folded(cell)))
