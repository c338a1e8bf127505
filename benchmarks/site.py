"""A cold build against a rebuild after one page's text is edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from axesbits._sources import FOLDERS, ROOT

EDITED = ("chapters/station.md", "chapters/sparse-coding.md", "exercises/problem-3.md")


def build(project: Path) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "axesbits", "book", "--work", "_build/work"]
    env = os.environ | {"PYTHONPATH": str(project / "code")}
    subprocess.run(command, cwd=project, env=env, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def run() -> None:
    with TemporaryDirectory() as folder:
        project = Path(folder)
        for name in ("code", *FOLDERS):
            shutil.copytree(ROOT / name, project / name)
        for name in ("_config.yml", "_toc.yml"):
            shutil.copy(ROOT / name, project)
        cold = build(project)
        print(f"cold build of both editions: {cold:.0f} s", flush=True)
        for name in EDITED:
            with (project / name).open("a", encoding="utf-8") as page:
                page.write("\nOne more sentence.\n")
            warm = build(project)
            print(f"after editing {name}: {warm:.1f} s, {cold / warm:.1f} times faster", flush=True)
