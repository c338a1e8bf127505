"""Build the site: English in the output folder, Korean in its ko/ folder. Needs the `book` extra."""

import argparse
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from axesbits.words import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("_build/html"), metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument("--language", choices=LANGUAGES, help="build one edition only")
    parser.add_argument(
        "--page",
        action="append",
        default=[],
        help="build only this page, such as chapters/station (repeatable)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        metavar="DIR",
        help="keep working files here, so that a rebuild runs only what changed",
    )


def run(arguments: argparse.Namespace) -> None:
    if not find_spec("jupyter_book"):
        raise ValueError("building the site needs the book extra: in a clone, run pip install '.[book]'")
    from axesbits.site.build import build, edition_folder
    from axesbits.site.python.placing import FOLDER, LOCK

    languages = [arguments.language] if arguments.language else LANGUAGES
    arguments.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        build(arguments.out, arguments.work or Path(scratch), languages, arguments.page)
    for language in languages:
        print(f"Open {edition_folder(arguments.out, language).resolve() / 'index.html'}")
    if (arguments.out / FOLDER / LOCK).exists():
        print(f"To run code in the problem pages, serve the site: {_serve_command(arguments.out)}")


def _serve_command(out: Path) -> str:
    """The command as it must be typed: `make book` runs it from an environment that is not on the path."""
    program = Path(sys.argv[0])
    name = sys.argv[0] if program.stem == "axesbits" and not shutil.which("axesbits") else "axesbits"
    return shlex.join([name, "serve", str(out)])
