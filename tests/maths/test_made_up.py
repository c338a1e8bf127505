import numpy as np
from numpy.testing import assert_allclose

from axesbits.data import lines, park, station
from axesbits.data.made_up import AFTERNOON, MORNING


def test_peaks_move_where_a_teacher_puts_them():
    assert station(5, 50, morning=MORNING._replace(hour=6)).mean(axis=0).argmax() == 6
    assert park(5, 50, peak=AFTERNOON._replace(hour=11)).mean(axis=0).argmax() == 11


def test_more_days_extend_the_same_record():
    assert_allclose(station(7, 10), station(7, 20)[:10])
    assert not np.allclose(station(7, 10), station(8, 10))


def test_lines_take_any_directions_in_any_dimension():
    points, truth = lines(1, 4, directions=np.eye(5)[:2], noise=0)
    assert truth.tolist() == [0] * 4 + [1] * 4
    assert ((points != 0) == np.eye(5, dtype=bool)[truth]).all()
