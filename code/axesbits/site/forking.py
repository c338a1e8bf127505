"""A fresh kernel for every page, forked from a process that has already imported the usual libraries.

Importing them takes longer than running most pages. No page runs in that process, and it holds none of this
package, so a page can leave nothing behind for the next.
"""

import atexit
import gc
import multiprocessing
import os
import runpy
import signal
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import gettempdir
from threading import Thread
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import KernelProvisionerFactory

from axesbits import _sockets, _usage

NAME = "axesbits-fork"  # the entry point in pyproject.toml
LONGEST_FOLDER = 70  # bytes, for the temporary folder to hold the fork server's socket
IMPORTED = [  # never numpy.random, or every page would begin with the same unseeded draws
    "anywidget",
    "ipykernel.debugger",
    "ipykernel.kernelapp",
    "jupyter_client.provisioning",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_svg",
    "matplotlib.figure",
]
# An ordinary kernel sees to these before it imports matplotlib and its debugger.
READ_ON_IMPORT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",
}


def can_fork() -> bool:
    """Only on Linux is it safe with these libraries loaded."""
    return sys.platform == "linux" and len(os.fsencode(gettempdir())) <= LONGEST_FOLDER


def choose_kernels() -> None:
    """Reach the kernels that this process starts through socket files, and fork them if it can."""
    factory = KernelProvisionerFactory.instance()
    factory.default_provisioner_name = _sockets.PROVISIONER
    if can_fork():
        os.environ.update(READ_ON_IMPORT | os.environ)
        multiprocessing.set_forkserver_preload(IMPORTED)
        factory.default_provisioner_name = NAME


class Forker(_sockets.SocketProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        arguments = cmd[cmd.index("-f") :]
        child = multiprocessing.get_context("forkserver").Process(
            target=_be_kernel, args=(arguments, kwargs["cwd"], dict(kwargs["env"]))
        )
        child.daemon = True  # or a build that stops early would wait for it for ever
        child.start()
        vars(self).update(process=_AsPopen(child), pid=child.pid, pgid=child.pid)
        return self.connection_info


class _AsPopen:
    """As much of `subprocess.Popen` as `LocalProvisioner` uses."""

    stdin = stdout = stderr = None

    def __init__(self, child: BaseProcess) -> None:
        self.child, self.kill, self.terminate = child, child.kill, child.terminate

    def poll(self) -> int | None:
        return self.child.exitcode

    def wait(self) -> int | None:
        self.child.join()
        return self.child.exitcode

    def send_signal(self, number: int) -> None:
        if self.child.pid and self.child.is_alive():
            os.kill(self.child.pid, number)


def _be_kernel(arguments: list[str], folder: str, environment: dict[str, str]) -> None:
    gc.freeze()  # or each sweep for garbage would copy the libraries' memory
    os.setsid()
    multiprocessing.current_process().daemon = False  # or a page could start no process
    multiprocessing.set_start_method(None, force=True)  # or a page's locks would be reported as leaked
    if Path(sys.path[0]) == Path.cwd():  # a page may not import from wherever the build was started
        del sys.path[0]
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    _usage.join()
    Thread(target=_end_with_the_build, daemon=True).start()
    sys.argv[1:] = [
        *arguments,
        "--IPKernelApp.parent_handle=1",
    ]  # with none, it prints a greeting
    try:
        runpy.run_module("ipykernel_launcher", run_name="__main__")
    finally:
        atexit._run_exitfuncs()  # a forked process skips them, and would leave its temporary files


def _end_with_the_build() -> None:
    if build := multiprocessing.parent_process():
        build.join()
        os.killpg(0, signal.SIGKILL)
