"""A reader's own file of hourly counts, as a table of days. docs/files.md describes what is understood."""

from axesbits.files.hourly.comparison import Comparison, compare
from axesbits.files.hourly.counts import HourlyCounts
from axesbits.files.hourly.reading import read_days

__all__ = ["Comparison", "HourlyCounts", "compare", "read_days"]
