"""A file picker for a running notebook. In a page with no kernel it says that it needs one."""

import re
import zipfile
from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from axesbits.files import points, separators
from axesbits.files.choices import as_flag
from axesbits.files.headers import folded
from axesbits.files.hourly import HourlyCounts, read_days
from axesbits.files.hourly.options import CHOICES
from axesbits.files.pictures import days_picture
from axesbits.files.reports import FileReport, days_report, form_notes, points_report
from axesbits.views.explorers import eps_explorer, k_explorer
from axesbits.words import phrases, say

MOST_EXPLORED = {"days": 5_000, "points": 1_000}  # rows; more would keep the reader waiting
MOST_BYTES, MOST_UNZIPPED = 30_000_000, 100_000_000  # reading at most takes about 1 GB, and Binder gives 1–2

# Each option's control: the type of an <input>, or the values of a <select>.
ANY_TABLE = {
    "header_row": "number",
    "separator": tuple(separators.NAMES),
    "decimal": CHOICES["decimal"],
    "encoding": "text",
    "sheet": "text",
}
FIELDS = {
    "days": {
        "where": "conditions",
        **dict.fromkeys(["value", "date", "hour", "time_format", "timezone"], "text"),
        **{name: CHOICES[name] for name in ("repeats", "first", "hour_marks")},
        **ANY_TABLE,
        **dict.fromkeys(["absent_as_zero", "keep_negative", "as_is"], "checkbox"),
    },
    "points": {
        **dict.fromkeys(["columns", "ignore"], "text"),
        "eps": "number",
        **ANY_TABLE,
        **dict.fromkeys(["centred", "skip_incomplete", "as_is"], "checkbox"),
    },
}
EXAMPLES = {"days": {"time_format": "%d.%m.%Y %H:%M", "timezone": "Asia/Seoul"}, "points": {"columns": "x,y"}}
STAND_IN = """<form class="ab-picker">
<fieldset><legend>{}</legend><div><button>{}</button></div></fieldset><p>{}</p></form>"""


class _Form(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")
    spec = traitlets.Dict().tag(sync=True)
    stand_in = traitlets.Unicode().tag(sync=True)  # for site/runtime.py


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
        controls = {"fields": FIELDS[kind], "examples": EXAMPLES[kind]}
        self.form = _Form(spec={"kind": kind, "words": words, "most": MOST_BYTES, **controls})
        shown = (escape(words[key]) for key in (f"choose_{kind}", "browse", "no_kernel"))
        self.form.stand_in = STAND_IN.format(*shown)
        self.form.on_msg(self._receive)
        super().__init__([self.form])

    def __repr__(self) -> str:
        return say("your_data.picker.no_kernel")

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        """Answer each message once. A file comes in pieces, since Jupyter drops a message over 10 MB."""
        options = message["options"]
        reply: dict[str, Any] = {"error": say("your_data.picker.failed")}
        try:
            if message["ask"] == "store":
                self._store(message["name"], message["offset"], b"".join(buffers))
            elif message["ask"] == "read":
                self._show(**options)
            reply = {}
        except OSError:
            reply = {"error": say("your_data.picker.not_stored")}
        except ValueError as error:
            answers = [_answer(options, *choice) for choice in getattr(error, "choices", [])]
            reply = {"error": str(error), "answers": answers}
        finally:
            self.form.send(reply | {"id": message["id"], "chosen": _chosen(options)})

    def _store(self, name: str, offset: int, piece: bytes) -> None:
        if offset == 0 or self._file is None:
            if self._folder:
                self._folder.cleanup()
            self._folder = TemporaryDirectory(prefix="axesbits-")
            self._file = Path(self._folder.name, re.sub(r"[^\w .()-]", "_", name)[-60:].strip(". ") or "file")
        with self._file.open("ab") as file:
            file.write(piece)

    def _show(self, eps: float | None = None, centred: bool = False, **options: Any) -> None:
        shown, self.children, self.data = self.children[1:], (self.form,), None
        for widget in shown:
            widget.close()
        if self._file is None:
            return
        if _unzipped_size(self._file) > MOST_UNZIPPED:
            raise ValueError(say("your_data.picker.big_workbook", most=MOST_UNZIPPED // 10**6))
        if self.kind == "days":
            self.data = counts = read_days(self._file, **options)
            rows, notes = self._sample(len(counts.days))
            if counts.account.unit != "day":
                notes.append(counts.account.say("your_data.picker.not_days"))
            parts: list[Any] = [days_report(counts), days_picture(counts), FileReport((notes,))]
            names = [counts.names[row] for row in rows]
            explorer = k_explorer(counts.days, counts.days[rows], counts.hours, counts.value, names)
        else:
            self.data = found = points.read_points(self._file, **options)
            rows, notes = self._sample(len(found.values))
            parts = [points_report(found), FileReport((form_notes(found, centred) + notes,))]
            try:
                explorer = eps_explorer(found.values[rows], eps=eps, centred=centred)
            except ValueError:
                raise ValueError(
                    say("your_data.picker.no_explorer" if eps is None else "your_data.picker.bad_eps")
                ) from None
        self.children = (self.form, ipywidgets.HTML("".join(part._repr_html_() for part in parts)), explorer)

    def _sample(self, count: int) -> tuple[np.ndarray, list[str]]:
        most = MOST_EXPLORED[self.kind]
        rows = np.sort(np.random.default_rng(0).permutation(count)[:most])
        return rows, [say("your_data.picker.sampled", count=most)] * (count > most)


def file_picker(kind: str = "days") -> FilePicker:
    """Choose a file of hourly counts ("days") or of "points", and see its report and an explorer on it."""
    if kind not in FIELDS:
        raise ValueError(f'kind must be "days" or "points", not {kind!r}')
    return FilePicker(kind)


def _answer(options: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    """A button's text, and the options with that choice in place of any that it corrects."""
    text, options = " ".join(as_flag(name, value)), dict(options)
    if name == "where":
        [(column, wanted)] = value.items()
        others = {key: given for key, given in options.get(name, {}).items() if folded(key) != folded(column)}
        value = others | {column: [wanted]}
        if options.get("value") == wanted:
            del options["value"]
    elif name == "ignore":
        value = [*np.atleast_1d(options.get(name, [])).tolist(), value]
    return {"text": text, "options": options | {name: value}}


def _chosen(options: dict[str, Any]) -> list[str]:
    """The options in force, as a command line would give them."""
    conditions = [{column: value} for column, values in options.get("where", {}).items() for value in values]
    choices = [("where", each) for each in conditions] + [
        each for each in options.items() if each[0] != "where"
    ]
    return [" ".join(as_flag(*choice)) for choice in choices]


def _unzipped_size(path: Path) -> int:
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        return 0
