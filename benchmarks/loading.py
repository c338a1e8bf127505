"""The pages' weight, and the station page on a slow connection, beside the first release's site.

AXESBITS_SITE and AXESBITS_RELEASED_SITE name finished builds. Otherwise they are built, the second from git.
"""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from axesbits._sources import ROOT
from axesbits.site.build import build
from book import EVERY_PAGE, built
from browsing import Files, Visitor, chromium, served, transferred, unfold, zipped

RELEASE = "befe677"
BITS_A_SECOND, DELAY_MS = 1.6e6, 150
PAGE = "chapters/station.html"
ROUNDS = 5

STOPWATCH = """
window.laps = { shift: 0 };
const watch = (type, use) =>
    new PerformanceObserver(list => list.getEntries().forEach(use)).observe({ type, buffered: true });
watch("paint", entry => entry.name === "first-contentful-paint" && (laps.paint = entry.startTime));
watch("layout-shift", entry => laps.shift += entry.value);
(function look() {
    const explorer = document.querySelector(".ab-explorer");
    const drawn = explorer?.querySelector("[role=slider]") && explorer.querySelector("svg");
    requestAnimationFrame(drawn ? () => laps.slider = performance.now() : look);
})();
"""


class ZippedFiles(Files):
    """Serves as a host such as GitHub Pages does: gzipped, over connections that stay open."""

    protocol_version = "HTTP/1.1"

    def send_head(self) -> Any:
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return super().send_head()
        content = zipped(path.read_bytes())
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return io.BytesIO(content)


def current_site() -> Path:
    if given := os.environ.get("AXESBITS_SITE"):
        return Path(given).resolve()
    build(ROOT / "_build/html", ROOT / "_build/work")
    return ROOT / "_build/html"


def released_site(scratch: Path) -> Path:
    if given := os.environ.get("AXESBITS_RELEASED_SITE"):
        return Path(given).resolve()
    subprocess.run(["git", "archive", "-o", scratch / "release.zip", RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(scratch / "release.zip", scratch)
    env = os.environ | {"PYTHONPATH": str(scratch / "code")}
    command = [sys.executable, "-m", "axesbits", "book"]
    subprocess.run(command, cwd=scratch, env=env, check=True, stdout=subprocess.DEVNULL)
    return scratch / "_build/html"


def load_slowly(browser: Any, address: str) -> dict[str, float]:
    """A first visit: milliseconds to the first paint and the first slider, and the layout shift."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        line = context.new_cdp_session(page)
        line.send("Network.enable")
        speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BITS_A_SECOND / 8)
        line.send("Network.emulateNetworkConditions", {"offline": False, "latency": DELAY_MS, **speeds})
        page.add_init_script(STOPWATCH)
        page.goto(address, timeout=120_000)
        page.wait_for_function("() => laps.slider && laps.paint", timeout=120_000)
        return page.evaluate("laps")


def race(browser: Any, old: Path, new: Path) -> None:
    with served(old, ZippedFiles) as before, served(new, ZippedFiles) as after:
        rounds = [[load_slowly(browser, f"{root}/{PAGE}") for root in (before, after)] for _ in range(ROUNDS)]
    print(f"{PAGE} at {BITS_A_SECOND / 1e6} Mbit/s and {DELAY_MS} ms, median of {ROUNDS} first visits")
    was, now = (
        {lap: median(run[lap] for run in runs) for lap in runs[0]} for runs in zip(*rounds, strict=True)
    )
    for lap in ("paint", "slider"):
        times = f"{RELEASE} {was[lap] / 1000:.2f} s, now {now[lap] / 1000:.2f} s"
        print(f"  first {lap}: {times}, {was[lap] / now[lap]:.1f} times as soon")
    print(f"  layout shift: {RELEASE} {was['shift']:.3f}, now {now['shift']:.3f}", flush=True)


def weigh(browser: Any, title: str, site: Path) -> None:
    kinds: dict[str, list[tuple[int, str]]] = {"text alone": [], "with pictures": [], "with widgets": []}
    for name, language in EVERY_PAGE:
        if not (path := built(site, name, language)).exists():
            continue
        with Visitor(browser) as visitor:
            page = visitor.open(path.as_uri())
            unfold(page)
            kind = "with pictures" if page.locator(".ab-picture").count() else "text alone"
            kind = "with widgets" if page.locator(".ab-widget").count() else kind
            kinds[kind].append((transferred(page), f"{name}, {language}"))
    print(f"{title}, gzipped, with all that a page asks for")
    for kind, pages in kinds.items():
        (least, _), (most, heaviest) = min(pages), max(pages)
        print(
            f"  {len(pages)} pages {kind}: {least / 1e6:.2f} to {most / 1e6:.2f} MB ({heaviest})", flush=True
        )


def run() -> None:
    with TemporaryDirectory() as scratch:
        old, new = released_site(Path(scratch)), current_site()
        with chromium() as browser:
            race(browser, old, new)
            weigh(browser, RELEASE, old)
            weigh(browser, "now", new)
