import pytest

from axesbits.words import LANGUAGES
from teaching_kit import SECRET, command


@pytest.fixture(scope="session")
def all_nine(tmp_path_factory):
    """In each language, a folder that sets every problem to three students. Leave them as they are."""
    root = tmp_path_factory.mktemp("nine")
    for language in LANGUAGES:
        options = ["--secret", SECRET, "--language", language, "--out", root / language]
        assert command("assign", "--count", 3, *options) == 0
    return {language: root / language for language in LANGUAGES}
