"""What Node.js makes from the fetched packages: the editor's script, and a Python that starts sooner."""

import shutil
from pathlib import Path

from axesbits.site.python.fetching import PINS, cached, digest, node_modules, program, run, wheels

HERE = Path(__file__).parent
SCRIPT = "workbench.js"


def _name(kind: str, *sources: Path) -> str:
    return f"{kind}-{digest(*(path.read_bytes() for path in [*sorted(PINS.iterdir()), *sources]))}"


def precompiled() -> Path:
    """A folder with Pyodide's standard library and NumPy's wheel, as `bytecode.py` repacks them."""
    driver, script = HERE / "bytecode.mjs", HERE / "bytecode.py"
    pyodide, (numpy,) = node_modules() / "pyodide", wheels(PINS / "wheels.txt")
    command: list[str | Path] = [program("node"), driver, pyodide, numpy, script]
    return cached(_name("bytecode", driver, script), lambda folder: run("node", command, folder))


def editor() -> Path:
    """A folder of static files: `browser/` and CodeMirror as one script."""
    modules, sources = node_modules(), HERE / "browser"
    esbuild: list[str | Path] = [program("node"), modules / "esbuild" / "bin" / "esbuild"]

    def bundle(folder: Path) -> None:
        work = shutil.copytree(
            sources, modules.parent / folder.name, dirs_exist_ok=True
        )  # to find its imports
        run("esbuild", [*esbuild, "main.js", "--bundle", "--minify", f"--outfile={folder / SCRIPT}"], work)
        shutil.rmtree(work)

    return cached(_name("editor", *sorted(sources.glob("*.js"))), bundle)
