"""The public repository's address, and Binder links into it."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

REMOTE = re.compile(
    r"(?:(?:https?|ssh|git)://(?:[^/]*@)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?::\d+)?/"
    r"|[\w.-]+@(?P<scp_host>[\w-]+(?:\.[\w-]+)+):)"
    r"(?P<path>[\w.~-]+(?:/[\w.~-]+?)+)(?:\.git)?/?"
)


def public_address(remote: str) -> str | None:
    """A git remote as `https://host/owner/name` with no password in it. A folder on disk has none."""
    found = REMOTE.fullmatch(remote.strip())
    return f"https://{found['host'] or found['scp_host']}/{found['path']}" if found else None


def find_repository(setting: str, checkout: Path) -> str | None:
    """The setting if there is one, else the workflow's repository, else the checkout's `origin`."""
    if setting:
        if not (address := public_address(setting)):
            raise ValueError(f"repository.url must look like https://host/owner/name, not {setting!r}")
        return address
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return public_address(f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}")
    if (checkout / ".git").exists():
        with suppress(FileNotFoundError):  # git is not installed
            command = ["git", "-C", str(checkout), "config", "--get", "remote.origin.url"]
            return public_address(subprocess.run(command, capture_output=True, encoding="utf-8").stdout)
    return None


def binder_address(repository: str, branch: str, path: str) -> str:
    """The address that opens a file of the repository in Binder's JupyterLab."""
    host, name = repository.removeprefix("https://").split("/", 1)
    spec = {"github.com": f"gh/{name}", "gitlab.com": f"gl/{quote(name, safe='')}"}.get(
        host, f"git/{quote(repository, safe='')}"
    )
    return f"https://mybinder.org/v2/{spec}/{quote(branch, safe='')}?urlpath=lab/tree/{path}"
