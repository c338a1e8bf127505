"""The numbers of chapter 1 and problems 1–3."""

from collections.abc import Iterator

import numpy as np

from axesbits.autoencoder import principal_cosines, train_autoencoder
from axesbits.axes import covariance, fourier_axes, learn_axes, waves
from axesbits.data import park, station
from axesbits.shifts import all_shifts, magnitudes, shift
from axesbits.sparse import cells_holding

Values = Iterator[tuple[str, float]]


def chapter_1() -> Values:
    for part in (_station, _shift, _problem_1, _problem_2, _problem_3):
        yield from part()


def _station() -> Values:
    test, learned, fourier = station(1), learn_axes(station()), fourier_axes(station())
    for name, axes in (("learned", learned), ("fourier", fourier)):
        for number in (1, 2, 3):
            yield f"station.share_{name}_{number}", axes.shares[number - 1]
        yield f"station.axes_needed_{name}", axes.needed(test)
    yield "station.cosine_axis1_sin1", np.abs(fourier.axes @ learned.axes[0]).max()
    yield "station.axis1_cells_90", int(cells_holding(learned.axes, 0.9)[0])
    for k in (3, 4):
        yield f"station.error_learned_{k}", learned.error(test, k)


def _shift() -> Values:
    learned = learn_axes(station())
    late = shift(learned.mean, 3)
    yield "shift.largest_change", np.abs(late - learned.mean).max()
    yield "shift.fourier_change", np.abs(magnitudes(late) - magnitudes(learned.mean)).max()
    for number, amount in enumerate(learned.encode(late, 3), 1):
        yield f"shift.coefficient_{number}", amount
    yield "shift.error_learned_3", learned.error(late, 3)


def _problem_1() -> Values:
    day, learned, fourier = station(1)[2], learn_axes(station()), fourier_axes(station())
    for hour in (7, 8, 9):
        yield f"p1.mean_at_{hour}", learned.mean[hour]
        yield f"p1.day_at_{hour}", day[hour]
    yield "p1.error_fourier", fourier.error(day, 3)
    yield "p1.error_learned", learned.error(day, 3)
    amounts = learned.encode(day, 3)
    for number, amount in enumerate(amounts, 1):
        yield f"p1.coefficient_{number}", amount
    yield "p1.axis2_at_8", learned.axes[1, 8]
    yield "p1.axis2_adds_at_8", amounts[1] * learned.axes[1, 8]
    visitors = park()
    relearned = learn_axes(visitors)
    for name, axes in (("station_axes", learned), ("fourier", fourier), ("relearned", relearned)):
        yield f"p1.park_{name}", axes.centred_on(relearned.mean).error(visitors, 3)


def _problem_2() -> Values:
    cov = covariance(station())
    for hour in (7, 12, 2, 17):
        yield f"p2.covariance_{hour}_{hour + 1}", cov[hour, hour + 1]
    ring = learn_axes(all_shifts(station()))
    # The share of each of the first six axes that lies at each frequency.
    by_wave = (ring.axes[:6] @ waves(24).T) ** 2
    by_frequency = np.add.reduceat(by_wave, [0, *range(1, 24, 2)], axis=1)
    for pair in (1, 2, 3):
        yield f"p2.eigenvalue_pair_{pair}", ring.variances[2 * pair - 2 : 2 * pair].mean()
        yield f"p2.frequency_pair_{pair}", int(by_frequency[2 * pair - 2].argmax())
    yield "p2.wave_purity", by_frequency.max(axis=1).min()
    test = all_shifts(station(1))
    yield "p2.error_shifted_axes", ring.error(test, 4)
    yield "p2.error_original_axes", learn_axes(station()).centred_on(ring.mean).error(test, 4)


def _problem_3() -> Values:
    network, axes = train_autoencoder(station()), learn_axes(station()).axes[:3]
    for steps in (0, 500, 2000, 20000):
        yield f"p3.train_error_{steps}", network.training_errors[steps]
    yield "p3.test_error", network.error(station(1))
    columns = (network.decoder / np.linalg.norm(network.decoder, axis=0)).T
    for column, axis in ((1, 1), (1, 2), (1, 3), (2, 3), (3, 2)):
        yield f"p3.cosine_column{column}_axis{axis}", abs(columns[column - 1] @ axes[axis - 1])
    yield "p3.smallest_principal_cosine", principal_cosines(columns, axes).min()
