"""The public repository's address, and Binder links into it."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

REMOTE = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://(?:[^/]*@)?(?P<host>\w[\w.-]*)(?::(?P<port>\d+))?/"
    r"|(?:[\w.-]+@)?(?P<scp_host>\w[\w.-]*):)"
    r"(?P<path>[\w.~-]+(?:/[\w.~-]+?)+)(?:\.git)?/?"
)
DOMAIN = re.compile(r"(?:[\w-]+\.)+(?:[a-z]+|xn--[\w-]+)")
# The names under which the big hosts take SSH on port 443, or otherwise answer for their main site.
SAME_HOST = {
    "ssh.github.com": "github.com",
    "www.github.com": "github.com",
    "altssh.gitlab.com": "gitlab.com",
    "www.gitlab.com": "gitlab.com",
    "altssh.bitbucket.org": "bitbucket.org",
}
WEB_PORTS = {"http": "80", "https": "443"}


def public_address(remote: str) -> str | None:
    """A git remote as `https://host/owner/name` with no password in it.

    A folder on disk has none, and nor has an SSH host that leads to no domain name.
    """
    if not (found := REMOTE.fullmatch(remote.strip())):
        return None
    scheme, host = found["scheme"] or "ssh", (found["host"] or found["scp_host"]).lower()
    if scheme == "ssh":
        names = (_behind_alias(found["host"] or found["scp_host"]), host)
        host = next(filter(DOMAIN.fullmatch, names), "")
    if "." not in host:
        return None
    if scheme in WEB_PORTS and found["port"] not in (None, WEB_PORTS[scheme]):
        return f"{scheme}://{host}:{found['port']}/{found['path']}"
    return f"https://{SAME_HOST.get(host, host)}/{found['path']}"


def _behind_alias(host: str) -> str:
    """The host that the user's SSH settings put behind this name. `ssh -G` only prints them."""
    found = re.search(r"^hostname (\S+)$", _output("ssh", "-G", host), re.M)
    return found[1].lower() if found else ""


def _output(*command: str) -> str:
    with suppress(FileNotFoundError):  # the program is not installed
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8").stdout
    return ""


def find_repository(setting: str, checkout: Path) -> str | None:
    """The setting if there is one, else the workflow's repository, else the checkout's `origin`."""
    if setting:
        if not (address := public_address(setting)):
            raise ValueError(f"repository.url must look like https://host/owner/name, not {setting!r}")
        return address
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return public_address(f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}")
    if (checkout / ".git").exists():
        git = ("git", "-C", str(checkout))
        written = _output(*git, "config", "--get", "remote.origin.url")
        # `get-url` spells out a short form such as `gh:owner/name`, but may also swap a host for its mirror.
        return public_address(written) or public_address(_output(*git, "remote", "get-url", "origin"))
    return None


def binder_address(repository: str, branch: str, path: str) -> str:
    """The address that opens a file of the repository in Binder's JupyterLab."""
    host, name = repository.split("://")[-1].split("/", 1)
    spec = {"github.com": f"gh/{name}", "gitlab.com": f"gl/{quote(name, safe='')}"}.get(
        host, f"git/{quote(repository, safe='')}"
    )
    return f"https://mybinder.org/v2/{spec}/{quote(branch, safe='')}?urlpath=lab/tree/{path}"
