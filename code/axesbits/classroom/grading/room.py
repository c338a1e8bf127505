"""Room on the disk and in memory: whether a notebook has used up its own, or the machine has none left."""

import errno
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import psutil

WORK = "work"  # in the scratch folder: where the notebook runs, and keeps its temporary files
MOST_FILES = 10_000
LEAST_FREE_DISK = 5_000_000  # bytes
LEAST_FREE_MEMORY = 50_000_000
EXHAUSTED = (errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.ENOMEM)
NO_ROOM = re.compile(rf"OSError: \[Errno ({'|'.join(map(str, EXHAUSTED))})\]")


def is_crowded(folder: Path, megabytes: float) -> bool:
    """Whether a folder holds more than this, or too many files. They may come and go as it is read."""
    waiting, files, size = [str(folder)], 0, 0
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                files, size = files + 1, size + entry.stat(follow_symlinks=False).st_size
                if files > MOST_FILES or size > megabytes * 1e6:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return False


def machine_is_short(folder: Path) -> bool:
    """Whether the folder's disk, or the memory, is all but full. Any code may fail then, and hide that."""
    return (
        shutil.disk_usage(folder).free < LEAST_FREE_DISK
        or psutil.virtual_memory().available < LEAST_FREE_MEMORY
    )
