"""A reader's own file of hourly counts, as a table of days. docs/files.md describes what is understood."""

from axesbits.data.hourly.comparison import Comparison, compare
from axesbits.data.hourly.counts import HourlyCounts
from axesbits.data.hourly.reading import read_days

__all__ = ["Comparison", "HourlyCounts", "compare", "read_days"]
