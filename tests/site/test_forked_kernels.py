"""A forked kernel is as fresh as one started from nothing, and leaves as little behind."""

import json
import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from processes import PATIENCE, ends

pytestmark = pytest.mark.slow

# Runs each argument as a page, and prints a line of what it showed.
BUILD = """
import json, sys
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from axesbits.site.forking import choose_kernels

choose_kernels()
for code in sys.argv[1:]:
    page = new_notebook(cells=[new_code_cell(code)])
    try:
        NotebookClient(page, resources={"metadata": {"path": "pages"}}).execute()
        print(json.dumps([output.get("data") or output.text for output in page.cells[0].outputs]), flush=True)
    except DeadKernelError:
        print(json.dumps("died"), flush=True)
"""
FAILS = """
from jupyter_client.manager import start_new_kernel
from axesbits.site.forking import choose_kernels

choose_kernels()
manager, client = start_new_kernel(cwd=".")
print(manager.provisioner.pid)
raise SystemExit(3)
"""
PAGES = {
    "meddles": """import matplotlib, numpy, os, sys, tempfile
matplotlib.rcParams["font.size"], numpy.pi, os.environ["LEFT"] = 99, 3, "behind"
scratch = tempfile.TemporaryDirectory(dir=".", prefix="scratch")
print(numpy.random.random())""",
    "dies": "import os; os._exit(1)",
    "looks": """import matplotlib, numpy, os
print(matplotlib.rcParams["font.size"], round(numpy.pi, 2), os.environ.get("LEFT"), "scratch" in dir())""",
    "searches": "import importlib.util; print(importlib.util.find_spec('nearby'))",
    "draws": "import matplotlib.pyplot as plt; plt.plot([1, 2]);",
    "rolls": "import numpy; print(numpy.random.random())",
    "locks": "import multiprocessing as mp; lock = mp.RLock(); print(mp.get_start_method())\n"
    "child = mp.Process(target=int); child.start(); child.join()",
    "hangs": "import os, time\nopen('pid.new', 'w').write(str(os.getpid())); os.rename('pid.new', 'pid')\n"
    "time.sleep(600)",
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """What each page showed, in a build that is killed during the last, and the folder that they ran in."""
    (folder := tmp_path_factory.mktemp("build") / "pages").mkdir()
    folder.with_name("nearby.py").touch()
    command = [sys.executable, "-c", BUILD, *PAGES.values()]
    with subprocess.Popen(command, cwd=folder.parent, stdout=subprocess.PIPE) as build:
        shown = {name: json.loads(build.stdout.readline()) for name in list(PAGES)[:-1]}
        while build.poll() is None and not (folder / "pid").exists():
            time.sleep(0.05)
        pid = int((folder / "pid").read_text("utf-8"))
        build.kill()
    return shown, folder, pid


def test_a_page_sees_nothing_of_those_before_it(ran):
    shown, folder, _ = ran
    assert shown["dies"] == "died"
    assert shown["looks"] == ["10.0 3.14 None False\n"]
    assert shown["rolls"] != shown["meddles"]
    assert not list(folder.glob("scratch*"))


def test_a_page_cannot_import_from_the_builders_folder(ran):
    assert ran[0]["searches"] == ["None\n"]


def test_a_page_starts_processes_as_any_notebook_does(ran):
    assert ran[0]["locks"] == [f"{multiprocessing.get_all_start_methods()[0]}\n"]


def test_a_page_runs_where_the_temporary_folder_is_too_long_for_a_socket(tmp_path):
    for name in ("pages", long := "x" * 110):
        (tmp_path / name).mkdir()
    env = os.environ | {"TMPDIR": str(tmp_path / long)}
    shown = subprocess.check_output([sys.executable, "-c", BUILD, "print(1 + 1)"], cwd=tmp_path, env=env)
    assert json.loads(shown) == ["2\n"]


def test_pyplot_shows_its_figure_as_in_any_notebook(ran):
    (figure,) = ran[0]["draws"]
    assert "image/png" in figure


def test_a_kernel_ends_when_its_build_is_killed(ran):
    assert ends(ran[2])


def test_a_build_that_fails_does_not_wait_for_its_kernel(tmp_path):
    failed = subprocess.run(
        [sys.executable, "-c", FAILS], cwd=tmp_path, stdout=subprocess.PIPE, timeout=PATIENCE
    )
    assert failed.returncode == 3
    assert ends(int(failed.stdout))
