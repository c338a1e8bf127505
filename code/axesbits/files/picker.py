"""A file picker for a running notebook. In a page with no kernel it says that it needs one."""

import argparse
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import anywidget
import ipywidgets
import numpy as np
import traitlets

from axesbits.files import points
from axesbits.files.hourly import HourlyCounts, options, read_days
from axesbits.files.limits import MOST_BYTES
from axesbits.files.pictures import days_picture
from axesbits.files.reports import FileReport, days_report, form_notes, points_report
from axesbits.views.explorers import eps_explorer, k_explorer
from axesbits.words import phrases, say

MOST_EXPLORED = {"days": 5_000, "points": 1_000}  # rows; more would keep the reader waiting
EXAMPLES = {"days": "--value NAME --where COLUMN=VALUE", "points": "--columns x,y --centred"}


class _Form(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")
    spec = traitlets.Dict().tag(sync=True)


class _Flags(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(say("your_data.picker.bad_options", reason=message))


class FilePicker(ipywidgets.VBox):
    """The form, and below it the report and explorer of the last file. `data` is what was read from it."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.children: tuple[Any, ...]
        self.data: HourlyCounts | points.Points | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._file: Path | None = None
        words = {
            key.removeprefix("picker."): text
            for key, text in phrases("your_data").items()
            if key.startswith("picker.")
        }
        self.form = _Form(spec={"kind": kind, "words": words, "most": MOST_BYTES, "example": EXAMPLES[kind]})
        self.form.on_msg(self._receive)
        super().__init__([self.form])

    def __repr__(self) -> str:
        return say("your_data.picker.no_kernel")

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        """Answer each message once. A file comes in pieces, since Jupyter drops a message over 10 MB."""
        reply: dict[str, Any] = {"error": say("your_data.picker.failed")}
        try:
            if message["ask"] == "store":
                self._store(message["name"], message["offset"], b"".join(buffers))
            elif message["ask"] == "read":
                self._show(message["options"])
            reply = {}
        except (ValueError, OSError) as error:
            answers = getattr(error, "answers", [])
            reply = {"error": str(error), "answers": [_answer(message["options"], each) for each in answers]}
        finally:
            self.form.send(reply | {"id": message["id"]})

    def _store(self, name: str, offset: int, piece: bytes) -> None:
        if offset == 0 or self._file is None:
            if self._folder:
                self._folder.cleanup()
            self._folder = TemporaryDirectory(prefix="axesbits-")
            self._file = Path(self._folder.name, re.sub(r"[^\w .()-]", "_", name)[-60:].strip(". ") or "file")
        with self._file.open("ab") as file:
            file.write(piece)

    def _show(self, line: str) -> None:
        shown, self.children, self.data = self.children[1:], (self.form,), None
        for widget in shown:
            widget.close()
        if self._file is None:
            return
        parser = _Flags(add_help=False)
        (options if self.kind == "days" else points).add_flags(parser)
        if self.kind == "points":
            parser.add_argument("--eps", type=float)
            parser.add_argument("--centred", "--centered", action="store_true")
        try:
            words = shlex.split(line)
        except ValueError as error:
            parser.error(str(error))
        flags = parser.parse_args(words)

        if self.kind == "days":
            self.data = counts = read_days(self._file, **options.from_flags(flags))
            rows, notes = self._sample(len(counts.days))
            parts: list[Any] = [days_report(counts), days_picture(counts), FileReport((notes,))]
            names = [counts.names[row] for row in rows]
            explorer = k_explorer(counts.days, counts.days[rows], counts.hours, counts.value, names)
        else:
            self.data = found = points.read_points(self._file, **points.from_flags(flags))
            rows, notes = self._sample(len(found.values))
            parts = [points_report(found), FileReport((form_notes(found, flags.centred) + notes,))]
            explorer = eps_explorer(found.values[rows], eps=flags.eps, centred=flags.centred)
        self.children = (self.form, ipywidgets.HTML("".join(part._repr_html_() for part in parts)), explorer)

    def _sample(self, count: int) -> tuple[np.ndarray, list[str]]:
        most = MOST_EXPLORED[self.kind]
        rows = np.sort(np.random.default_rng(0).permutation(count)[:most])
        return rows, [say("your_data.picker.sampled", count=most)] * (count > most)


def file_picker(kind: str = "days") -> FilePicker:
    """Choose a file of hourly counts ("days") or of "points", and see its report and an explorer on it."""
    if kind not in EXAMPLES:
        raise ValueError(f'kind must be "days" or "points", not {kind!r}')
    return FilePicker(kind)


def _answer(line: str, answer: list[str]) -> dict[str, str]:
    """A button's text, and the options with that answer in place of any that it corrects."""
    words, (flag, *value) = shlex.split(line), answer
    for place in reversed(range(len(words) - 1)):
        given = words[place + 1]
        if not value or words[place] not in (flag, "--value"):
            continue
        column, _, wanted = value[0].partition("=")
        same = words[place] == flag and (flag != "--where" or given.partition("=")[0] == column)
        if (same and flag != "--ignore") or (flag == "--where" and given == wanted):
            del words[place : place + 2]
    quoted = (word if re.fullmatch(r"[\w=,.#/-]+", word) else shlex.quote(word) for word in words + answer)
    return {"text": " ".join(answer), "options": " ".join(quoted)}
