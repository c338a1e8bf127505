"""A cold build against a rebuild after one page's text is edited, and the weight of the pages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from axesbits._sources import FOLDERS, ROOT
from book import EVERY_PAGE, built
from browsing import Visitor, chromium, transferred, unfold

EDITED = ("chapters/station.md", "chapters/sparse-coding.md", "exercises/problem-3.md")


def build(project: Path) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "axesbits", "book", "--work", "_build/work"]
    env = os.environ | {"PYTHONPATH": str(project / "code")}
    subprocess.run(command, cwd=project, env=env, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def weigh(site: Path) -> None:
    weights = []
    with chromium() as browser:
        for name, language in EVERY_PAGE:
            with Visitor(browser) as visitor:
                page = visitor.open(built(site, name, language).as_uri())
                unfold(page)
                has_runtime = any("/widgets.js" in url for url in page.requested)
                weights.append(
                    (transferred(page), name, language, has_runtime, page.locator(".ab-widget").count())
                )
    for title, (size, name, language, *_) in (("lightest", min(weights)), ("heaviest", max(weights))):
        print(f"{title} of {len(weights)} pages: {size / 1e6:.2f} MB gzipped ({name}, {language})")
    print(f"pages that load the widget runtime without a widget: {sum(w[3] and not w[4] for w in weights)}")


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
        weigh(project / "_build/html")
