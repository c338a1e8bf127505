"""Fetch what `pins/` names with npm and pip, once for each user. Both tools check every hash."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

PINS = Path(__file__).with_name("pins")


class NotFetched(Exception):
    """A tool is missing or has failed. The message is one line."""


def digest(*contents: bytes) -> str:
    """A short name that changes with the contents."""
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def cache_root() -> Path:
    return user_cache_path("axesbits", ensure_exists=True)


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder of the user's cache. Builds that run at once fill it once, and none sees it half full."""
    folder = cache_root() / name
    with FileLock(cache_root() / f"{name}.lock"):
        if not folder.exists():
            with TemporaryDirectory(dir=folder.parent) as scratch:
                (draft := Path(scratch, name)).mkdir()
                fill(draft)
                draft.rename(folder)
    return folder


def run(tool: str, command: Sequence[str | Path], folder: Path) -> None:
    """Run a tool in silence. If it fails, the message holds the first line in which it reports an error."""
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise NotFetched(f"{tool} failed ({cause.strip()})")


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise NotFetched(f"{name} was not found")
    return path


def node_modules() -> Path:
    """The pinned npm packages. None of their install scripts is run."""
    npm, pins = program("npm"), [PINS / "package.json", PINS / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copyfile(pin, folder / pin.name)
        run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)

    return cached(f"npm-{digest(*(pin.read_bytes() for pin in pins))}", install) / "node_modules"


def pyodide_info() -> dict[str, Any]:
    """The version and platform of Pyodide's Python, as its lock file gives them."""
    return json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())["info"]


def wheels(requirements: Path) -> list[Path]:
    """The wheels for Pyodide that a requirements file pins with hashes. Dependencies are not followed."""
    info = pyodide_info()
    target = [f"--python-version={info['python']}", f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    pip = [sys.executable, "-m", "pip", "download", "--require-hashes", "--no-deps", "--only-binary=:all:"]
    name = f"wheels-{digest(requirements.read_bytes(), *map(str.encode, target))}"
    command = [*pip, *target, "--dest=.", "-r", str(requirements.resolve())]
    return sorted(cached(name, lambda folder: run("pip", command, folder)).glob("*.whl"))
