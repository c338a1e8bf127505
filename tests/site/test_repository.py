import os
import subprocess

import pytest

from axesbits.site.repository import binder_address, find_repository, public_address

SSH = """#!/bin/sh
[ "$1" = -G ] || exit 255
case $2 in
  work | github.com-work) name=github.com ;;
  Tunnel) name=ssh.github.com ;;
  git.example.org | laptop) name=192.0.2.7 ;;
  *) name=$2 ;;
esac
printf 'user git\\nhostname %s\\nport 22\\n' "$name"
"""


@pytest.fixture(autouse=True)
def ssh_settings(tmp_path_factory, monkeypatch):
    """An `ssh` that prints these aliases, in place of those of whoever runs the tests."""
    program = tmp_path_factory.mktemp("bin") / "ssh"
    program.write_text(SSH, "utf-8")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/book",
        "https://github.com/owner/book.git\n",
        "https://github.com/owner/book/",
        "https://name:secret@github.com/owner/book.git",
        "git@github.com:owner/book.git",
        "ssh://git@github.com:22/owner/book.git",
        "ssh://git@ssh.github.com:443/owner/book.git",
        "https://www.GitHub.com:443/owner/book",
        "git@github.com-work:owner/book.git",
        "work:owner/book",
        "ssh://Tunnel/owner/book",
    ],
)
def test_every_spelling_of_a_remote_gives_one_address_without_a_password(remote):
    assert public_address(remote) == "https://github.com/owner/book"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://name:secret@git.example.org:8443/a/b.git", "https://git.example.org:8443/a/b"),
        ("http://git.example.org:3000/a/b", "http://git.example.org:3000/a/b"),
        ("ssh://git@git.example.org:2222/a/b", "https://git.example.org/a/b"),
        ("ssh://git@altssh.gitlab.com:443/a/b/c.git", "https://gitlab.com/a/b/c"),
    ],
)
def test_a_web_port_is_kept_and_an_ssh_port_is_not(remote, address):
    assert public_address(remote) == address


@pytest.mark.parametrize(
    "remote",
    ["", "/srv/book.git", "../book", "file:///srv/book", "C:a/b", "me@laptop:a/b", "git@github.com-old:a/b"],
)
def test_a_local_remote_or_an_unknown_alias_is_no_address(remote):
    assert public_address(remote) is None


@pytest.mark.parametrize(
    ("remote", "short", "long"),
    [("gh:a/b", "gh:", "https://github.com/"), ("https://github.com/a/b", "https://github.com/", "/mirror/")],
)
def test_a_short_form_is_spelt_out_and_a_mirror_is_not_followed(tmp_path, remote, short, long):
    for command in (
        ["init", "-q"],
        ["remote", "add", "origin", remote],
        ["config", f"url.{long}.insteadOf", short],
    ):
        subprocess.run(["git", "-C", tmp_path, *command], check=True)
    assert find_repository("", tmp_path) == "https://github.com/a/b"


def test_the_setting_comes_before_the_workflow_and_the_workflow_before_the_remote(tmp_path, monkeypatch):
    assert find_repository("", tmp_path) is None
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert find_repository("", tmp_path) is None
    subprocess.run(["git", "-C", tmp_path, "remote", "add", "origin", "git@github.com:a/remote"], check=True)
    assert find_repository("", tmp_path) == "https://github.com/a/remote"
    monkeypatch.setenv("GITHUB_REPOSITORY", "a/workflow")
    assert find_repository("", tmp_path) == "https://github.com/a/workflow"
    assert find_repository("https://github.com/a/setting", tmp_path) == "https://github.com/a/setting"
    with pytest.raises(ValueError, match=r"repository\.url"):
        find_repository("a/setting", tmp_path)


@pytest.mark.parametrize(
    ("repository", "spec"),
    [
        ("https://github.com/a/b", "gh/a/b"),
        ("https://gitlab.com/a/b/c", "gl/a%2Fb%2Fc"),
        ("https://example.org/a/b", "git/https%3A%2F%2Fexample.org%2Fa%2Fb"),
        ("http://example.org:3000/a/b", "git/http%3A%2F%2Fexample.org%3A3000%2Fa%2Fb"),
    ],
)
def test_binder_addresses(repository, spec):
    assert (
        binder_address(repository, "HEAD", "x.md")
        == f"https://mybinder.org/v2/{spec}/HEAD?urlpath=lab/tree/x.md"
    )
