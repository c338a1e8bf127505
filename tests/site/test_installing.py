"""The wheel holds all that the commands need, with no checkout beside it."""

import json
import os
import re
import shutil
import subprocess
import sys
from email import message_from_string
from zipfile import ZipFile

import pytest

from axesbits._sources import PACKAGE, ROOT, page_names
from axesbits.words import LANGUAGES

pytestmark = pytest.mark.slow

# Run a command as if the extras were not installed.
WITHOUT_EXTRAS = """import sys
sys.modules.update(dict.fromkeys(["sphinx", "jupyter_book", "myst_nb", "pytest", "otter", "playwright"]))
from axesbits.commands.main import main
sys.exit(main())"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    return folder


@pytest.fixture
def run(installed, tmp_path):
    def command(*words, start=("-c", WITHOUT_EXTRAS)):
        env = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.run(
            [sys.executable, *start, *words], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )

    return command


def test_the_wheel_has_every_script_word_and_page(installed):
    wanted = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.*") if path.suffix != ".pyc"]
    assert [path for path in wanted if not (installed / "axesbits" / path).exists()] == []
    assert len(list(installed.glob("axesbits/_book/**/*.md"))) == len(LANGUAGES) * len(page_names())


def test_the_base_install_asks_for_no_sphinx_or_test_tool(installed):
    metadata = message_from_string(next(installed.glob("*.dist-info/METADATA")).read_text("utf-8"))
    base = [need for need in metadata.get_all("Requires-Dist") if "extra ==" not in need]
    assert any(need.startswith("numpy") for need in base)
    assert not re.search("sphinx|myst|jupyter-book|pytest|playwright|otter", " ".join(base), re.I)


def test_the_data_commands_work_in_an_empty_folder(run, tmp_path):
    assert len(json.loads(run("figures", "--json").stdout)) == 113

    hours = "".join(
        f"2024-03-{day:02} {hour:02}:00,{day * hour % 17}\n" for day in range(1, 29) for hour in range(24)
    )
    (tmp_path / "hours.csv").write_text("time,count\n" + hours, "utf-8")
    assert json.loads(run("axes", "hours.csv", "--json", "--plot", "axes.png").stdout)["rows"] == 28

    (tmp_path / "points.csv").write_text("x,y\n" + "1.5,0\n0,2.5\n" * 10, "utf-8")
    assert len(set(json.loads(run("segment", "points.csv", "--eps", "0.1", "--json").stdout)["labels"])) == 2


def test_assigning_and_grading_work_in_an_empty_folder(run, tmp_path):
    assert run("assign", "--count", "1", "--problems", "1", "--out", "homework").returncode == 0
    shutil.copytree(tmp_path / "homework/teacher/solutions", tmp_path / "handed-in")
    assert run("grade", "homework", "handed-in", "--out", "results").returncode == 0
    assert "graded,10,10" in (tmp_path / "results/gradebook.csv").read_text("utf-8-sig")


def test_the_book_command_builds_from_the_wheel_or_asks_for_its_extra(run, tmp_path):
    refused = run("book", "--out", "site")
    assert refused.returncode == 2
    assert "[book]" in refused.stderr
    result = run("book", "--out", "site", "--page", "chapters/glossary", start=("-m", "axesbits"))
    assert result.returncode == 0, result.stderr
    assert "용어집" in (tmp_path / "site/ko/chapters/glossary.html").read_text("utf-8")
