"""The grader's few lines in a student's kernel. They judge nothing, and know no answer."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from axesbits.classroom.model import Variant
from axesbits.classroom.problems import problem

LARGEST_FILE = 200_000_000  # bytes that a notebook may write to one file


def prepare(shell: Any) -> None:
    """Send all output nowhere, and make `exit()` an error like any other."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    shell.ast_node_interactivity = "none"
    shell.display_pub.publish = lambda *_, **__: None
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.InteractiveTB.set_mode("Minimal")
    shell.ask_exit = sys.exit
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.setrlimit(resource.RLIMIT_FSIZE, (min(LARGEST_FILE, most % 2**64), most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def hand_over(namespace: dict[str, Any], number: int, parameters: str, name: str, path: str) -> None:
    """Write one answer as JSON."""
    answer = _variant(number, parameters).collect(name, namespace)
    Path(path).write_text(json.dumps(answer), encoding="utf-8")


@cache
def _variant(number: int, parameters: str) -> Variant:
    return problem(number).variant(json.loads(parameters))
