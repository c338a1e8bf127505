"""What is particular to problems 7, 8 and 9."""

import numpy as np
import pytest

from axesbits.book.problem9 import problem as p9
from axesbits.classroom.problems import problem


@pytest.mark.parametrize(
    ("number", "name", "typed", "reply"),
    [
        (7, "label_bits_per_book", "2 bits", "problem7.hint.equal_codes"),
        (7, "label_bits_per_book", "2비트", "problem7.hint.equal_codes"),
        (7, "label_bits_per_book", "1.21", "check.hint.nats"),
        (7, "label_bits_own_shelf", "6.91", "check.hint.nats"),
        (8, "extra_bits_magnified", "384.7", "problem8.hint.same_shape"),
        (9, "truth_extra_squares", "−134.6", "problem9.hint.more_seeds"),
    ],
)
def test_a_typed_wrong_turn_is_recognised(number, name, typed, reply):
    assert problem(number).variant().judge(name, typed).key == reply


@pytest.mark.parametrize(
    ("number", "name", "by_hand"),
    [
        (7, "label_bits_per_book", "7/4"),
        (7, "label_bits_one_shelf", "0 bits"),
        (7, "position_bits_per_book", 8.97 / 2 + 7.97 / 4 + 6.97 / 4),
        (8, "extra_bits_coarse", 761.7 - 377.0),
        (8, "extra_bits_middle", 1025.8 - 863.9),
        (8, "points_saving_fine", "1,209"),
        (8, "points_saving_coarse", 373.3 - 277.8),
        (8, "true_label_bits", 300 * 1.585),
        (9, "kmeans_purity", (72 + 37 + 32) / 300),
        (9, "merged_purity", "94%"),
        (9, "truth_extra_squares", 265.4 - 130.8),
        (9, "kmeans_total_bits", 2230.8 + 71.1 + 442.3),
        (9, "kmeans_reduction", (2651.8 - 2230.8) / 300),
    ],
)
def test_working_from_an_explorers_rounded_numbers_passes(number, name, by_hand):
    assert problem(number).variant().judge(name, by_hand).status == "right"


def test_a_recorded_variant_is_marked_without_running_kmeans(monkeypatch):
    drawn = problem(9).vary(np.random.default_rng(0))
    monkeypatch.delattr(p9, "kmeans")
    assert problem(9).variant(drawn.parameters).answer_key() == drawn.answer_key()
