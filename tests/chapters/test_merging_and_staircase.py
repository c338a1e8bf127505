"""What the pages on merging and the staircase say in words, checked on their own code."""

import numpy as np
import pytest

import axesbits as ab
from axesbits.data.made_up import DIRECTIONS
from page_code import run_page


@pytest.fixture(scope="module")
def merging():
    return run_page("merging")


@pytest.fixture(scope="module")
def stairs():
    return run_page("staircase")


def rows_of(segmentation):
    return sorted(np.flatnonzero(segmentation.labels == j).tolist() for j in range(segmentation.count))


def test_the_plain_merging_agrees_with_segment_on_the_pages_sample(merging):
    assert sorted(map(sorted, merging.plain)) == rows_of(merging.fast)


@pytest.mark.parametrize("eps", [0.02, 0.3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_the_plain_merging_agrees_with_segment_on_a_lattice_full_of_ties(merging, seed, eps):
    points = np.random.default_rng(seed).integers(-1, 2, size=(16, 3)).astype(float)
    assert sorted(map(sorted, merging.merge_pairs(points, eps))) == rows_of(ab.segment(points, eps))


def test_a_tie_goes_to_the_lowest_rows(merging):
    angles = np.radians([0, 10, -10])  # row 0 is as close to row 1 as to row 2
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    assert ab.segment(points, 0.01).merges[0][:2] == (0, 1)
    assert merging.merge_pairs(points, 0.01)[0][:2] == (0, 1)


def test_singletons_have_the_cheapest_points_but_the_truth_has_the_shortest_total(merging):
    assert merging.singletons.points < merging.true.points < merging.one.points
    assert merging.true.total < merging.one.total < merging.singletons.total


def test_far_points_merge_first_and_near_ones_last(merging):
    def alone(step):
        labels = merging.found.labels_after(step)
        return np.bincount(labels)[labels] == 1

    assert merging.distances[~alone(30)].min() > np.median(merging.distances)
    assert merging.distances[alone(250)].max() < np.median(merging.distances)


def test_the_result_is_shorter_than_the_truth_thanks_to_strays_near_the_origin(merging):
    found, true = merging.found.code_length, merging.true
    assert true.points - found.points > 0.9 * (true.total - found.total) > 0
    assert merging.distances[merging.strays].max() < np.median(merging.distances) / 3


def test_the_widest_step_is_three_and_then_the_count_falls(stairs):
    assert [step.count for step in stairs.stairs.steps()] == [3, 4, 3, 2, 1]
    assert stairs.widest.count == 3
    assert stairs.widest.low < 0.1 < stairs.widest.high < 0.3


def test_the_two_lines_at_the_smallest_angle_share_a_cluster_first(stairs):
    homes = [np.bincount(stairs.found[0.3].labels[stairs.truth == line]).argmax() for line in range(3)]
    cosines = np.abs(np.triu(DIRECTIONS @ DIRECTIONS.T, 1))
    first, second = np.unravel_index(cosines.argmax(), cosines.shape)
    assert homes[first] == homes[second]


def test_the_extra_pair_is_only_just_worth_a_cluster(stairs):
    without = ab.code_length(stairs.points, stairs.found[0.02].labels, 0.01).total
    assert len(stairs.extra) == 2
    assert 0 < without - stairs.found[0.01].code_length.total < 1


def test_model_bits_rise_and_data_bits_fall_with_the_count_and_the_sum_is_least_at_three(stairs):
    assert (np.diff(stairs.counts) < 0).all()
    assert (np.diff([length.points for length in stairs.lengths]) > 0).all()
    assert (np.diff([length.axes + length.labels for length in stairs.lengths]) < 0).all()
    assert stairs.counts[np.argmin([length.total for length in stairs.lengths])] == 3
