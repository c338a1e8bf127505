"""Whether a process has ended, even where nothing collects orphans."""

import contextlib

import psutil


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
