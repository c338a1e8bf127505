import subprocess

import pytest

from axesbits.site.repository import binder_address, find_repository, public_address


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/book",
        "https://github.com/owner/book.git\n",
        "https://github.com/owner/book/",
        "https://name:secret@github.com/owner/book.git",
        "git@github.com:owner/book.git",
        "ssh://git@github.com:22/owner/book.git",
    ],
)
def test_every_spelling_of_a_remote_gives_one_address_without_a_password(remote):
    assert public_address(remote) == "https://github.com/owner/book"


@pytest.mark.parametrize("remote", ["", "/srv/git/book.git", "../book", "file:///srv/book", "me@laptop:a/b"])
def test_a_local_remote_is_no_address(remote):
    assert public_address(remote) is None


def test_the_setting_comes_before_the_workflow_and_the_workflow_before_the_remote(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)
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
    ],
)
def test_binder_addresses(repository, spec):
    assert (
        binder_address(repository, "HEAD", "x.md")
        == f"https://mybinder.org/v2/{spec}/HEAD?urlpath=lab/tree/x.md"
    )
