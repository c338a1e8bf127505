"""One student's kernel: nbclient, with limits on time and memory, in a scratch folder."""

import asyncio
import logging
import os
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete, CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

TAG = "AXESBITS_SCRATCH"  # inherited by whatever the notebook starts, which is how strays are found
ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
WATCH_EVERY = 0.05  # seconds
STARTUP_SECONDS = 120

QUIET = logging.Logger("axesbits.kernel", logging.CRITICAL)


@dataclass(frozen=True)
class Limits:
    seconds: float = 60  # for one statement of a cell
    megabytes: int = 2000  # for the kernel and all that it starts


@dataclass(frozen=True)
class Fault:
    """Why code did not finish: an "error" or "input", or, with the kernel lost, "time", "memory", "crash"."""

    kind: str
    detail: str = ""


class SilentClient(NotebookClient):
    """Keeps no output, so a flood of it costs the grader no memory."""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        if msg["msg_type"] == "status" and msg["content"]["execution_state"] == "idle":
            raise CellExecutionComplete


class Kernel:
    def __init__(self, scratch: Path, limits: Limits) -> None:
        self.scratch, self.limits = scratch, limits
        self._manager: AsyncKernelManager | None = None

    async def start(self) -> bool:
        """Start this Python, whatever kernel the notebook names and whichever ones are installed."""
        (self.scratch / "work").mkdir()
        sockets = os.name == "posix" and len(bytes(self.scratch)) < 80  # no race for ports; paths are short
        self._manager = AsyncKernelManager(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(self.scratch / "kernel.json"),
            log=QUIET,
            **({"transport": "ipc", "ip": str(self.scratch / "socket")} if sockets else {}),
        )
        self._client = SilentClient(
            new_notebook(cells=[new_code_cell()]),
            km=self._manager,
            log=QUIET,
            timeout=None,
            startup_timeout=STARTUP_SECONDS,
            record_timing=False,
            extra_arguments=["--IPKernelApp.capture_fd_output=False"],
        )
        await self._client.async_start_new_kernel(
            cwd=self.scratch / "work",
            env=os.environ | ENVIRONMENT | {TAG: str(self.scratch), "IPYTHONDIR": str(self.scratch)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self._process = psutil.Process(self._manager.provisioner.pid)  # type: ignore[union-attr]
            await self._client.async_start_new_kernel_client()
        except (RuntimeError, psutil.Error):
            return False
        return True

    async def run(self, code: str, seconds: float, pulse: Path | None = None) -> Fault | None:
        """Run some code, and stop the kernel at a limit. The clock restarts as the file `pulse` grows."""
        running = asyncio.create_task(
            self._client.async_execute_cell(new_code_cell(code), 0, store_history=False)
        )
        try:
            return await self._watch(running, seconds, pulse)
        finally:
            if not running.done():
                await self.stop()
                running.cancel()
                await asyncio.gather(running, return_exceptions=True)

    async def stop(self) -> None:
        """End the kernel and every process that it started."""
        if not (manager := self._manager):
            return
        self._manager = None
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(TAG) == str(self.scratch):
                    process.kill()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)
        if self._client.kc:
            self._client.kc.stop_channels()

    async def _watch(self, running: asyncio.Task[Any], seconds: float, pulse: Path | None) -> Fault | None:
        deadline = time.monotonic() + seconds
        children, looks, size = [], 0, 0
        while not (await asyncio.wait([running], timeout=WATCH_EVERY))[0]:
            looks += 1
            try:
                if self._process.status() == psutil.STATUS_ZOMBIE:
                    return Fault("crash")
                if looks % 10 == 0:  # this reads the whole process table
                    children = self._process.children(recursive=True)
            except psutil.Error:
                return Fault("crash")
            if sum(map(_megabytes, [self._process, *children])) > self.limits.megabytes:
                return Fault("memory", f"{self.limits.megabytes:,}")
            with suppress(OSError):
                if pulse and (grown := pulse.stat().st_size) > size:
                    size, deadline = grown, time.monotonic() + seconds
            if time.monotonic() > deadline:
                return Fault("time", f"{seconds:g}")
        if getattr(running.exception(), "ename", None) == "MemoryError":
            return Fault("memory", f"{self.limits.megabytes:,}")
        if isinstance(running.exception(), CellExecutionError | DeadKernelError):
            return Fault("crash")
        running.result()
        return None


def _megabytes(process: psutil.Process) -> float:
    try:
        return process.memory_info().rss / 1e6
    except psutil.Error:
        return 0
