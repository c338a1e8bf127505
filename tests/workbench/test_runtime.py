"""The runtime is pinned, placed once for both editions, and left out when it cannot be fetched."""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from axesbits.site.python import fetching, placing
from axesbits.site.python.wheel import lasting_name, own_wheel
from browsing import served
from working import type_answer


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(fetching, "cache_root", lambda: cache)


def test_every_package_is_pinned_by_hash_and_names_no_registry():
    packages = json.loads((fetching.PINS / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all(
        each["integrity"].startswith("sha512-") and "resolved" not in each for each in packages.values()
    )
    for line in re.findall(r"(?m)^\w.*", (fetching.PINS / "wheels.txt").read_text("utf-8")):
        assert re.fullmatch(r"[\w-]+==\S+ --hash=sha256:[0-9a-f]{64}", line)


def test_the_editors_packages_all_have_their_licence():
    packages = json.loads((fetching.PINS / "package-lock.json").read_bytes())["packages"]
    names = {name.removeprefix("node_modules/") for name in packages}
    shipped = {name for name in names if not re.match(r"$|@?esbuild|@types|pyodide|ws$", name)}
    text = (fetching.PINS.parent / "licences" / "CodeMirror.txt").read_text("utf-8")
    assert shipped == set(", ".join(re.findall("== (.*) ==", text)).split(", "))


def test_builds_at_once_fill_the_cache_once(empty_cache):
    filled = []

    def fill(folder):
        filled.append(folder)
        (folder / "file").write_text("whole", "utf-8")

    with ThreadPoolExecutor() as builds:
        folders = list(builds.map(lambda _: fetching.cached("thing", fill), range(4)))
    assert len(filled) == 1
    assert {(folder / "file").read_text("utf-8") for folder in folders} == {"whole"}


def test_a_failed_fetch_is_told_in_one_line_and_tried_again(empty_cache):
    command = [sys.executable, "-c", "raise SystemExit('a notice\\nERROR: no network\\nsee the log')"]
    with pytest.raises(fetching.NotFetched, match=r"^pip failed \(ERROR: no network\)$"):
        fetching.cached("thing", lambda folder: fetching.run("pip", command, folder))
    assert (fetching.cached("thing", lambda folder: (folder / "file").touch()) / "file").exists()


def test_the_same_sources_give_the_same_wheel():
    assert own_wheel() == own_wheel()


def test_the_editions_share_one_runtime_whose_lock_lists_the_wheels_at_hand(site):
    assert list(site.rglob("pyodide.asm.wasm")) == [site / placing.FOLDER / "pyodide.asm.wasm"]
    packages = json.loads((site / placing.FOLDER / placing.LOCK).read_bytes())["packages"].values()
    wheels = (site / placing.FOLDER).glob("*.whl")
    found = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in wheels}
    assert found.pop(lasting_name()) in found.values()
    assert {each["file_name"]: each["sha256"] for each in packages} == found
    assert len(found) == 2


def test_without_npm_the_build_says_so_once_and_typed_answers_are_still_kept(tmp_path, student):
    command = [sys.executable, "-m", "axesbits", "book", "--out", tmp_path, "--page", "exercises/problem-7"]
    environment = os.environ | {"PATH": str(Path(sys.executable).parent)}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True)
    assert [line for line in done.stdout.splitlines() if "npm" in line.split()] == [
        "npm was not found, so this site is built without Python in the browser."
    ]
    assert "serve" not in done.stdout
    assert [path.name for path in (tmp_path / placing.FOLDER).iterdir()] == [lasting_name()]
    with served(tmp_path) as root:
        page = student.open(f"{root}/exercises/problem-7.html")
        assert "def shelf_label_bits" in page.locator(".tag_starter").first.inner_text()
        assert not page.locator(".ab-run").count()
        assert type_answer(page, "label_bits_per_book", "1.75") == "right"
        page.goto(f"{root}/ko/exercises/problem-7.html")
        page.locator(".ab-self-check").scroll_into_view_if_needed()
        assert page.locator(".ab-self-check [data-status=right] input").input_value() == "1.75"
