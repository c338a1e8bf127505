import pytest

from axesbits.files.hourly import read_days
from file_makers import save


@pytest.fixture
def read(tmp_path):
    """Save rows, as CSV unless a name says otherwise, and read the days in them."""
    return lambda rows, name="a.csv", **options: read_days(save(tmp_path / name, rows), **options)
