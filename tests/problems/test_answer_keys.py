"""Each answer key, against the same answers worked out another way: from the statement, with SciPy.

Nothing here calls the book's maths, but for the merged labels of problem 9.
"""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.cluster.vq import vq
from scipy.linalg import eigh, lstsq, subspace_angles
from scipy.optimize import brentq
from scipy.spatial.distance import cdist, pdist
from scipy.stats import entropy
from scipy.stats.contingency import crosstab

from axesbits import segment
from problem_fixtures import textbook_and_variants, variants_of


def top(days, count):
    """The largest eigenvalues of the covariance, and their eigenvectors as rows."""
    values, vectors = eigh(np.cov(days.T, bias=True))
    return values[::-1][:count], vectors.T[::-1][:count]


def missed(days, mean, axes):
    deviations = np.atleast_2d(days - mean)
    return lstsq(axes.T, deviations.T)[1].sum() / (deviations**2).sum()


def rate(points, eps):
    m, d = points.shape
    return np.linalg.slogdet(np.eye(d) + d / (m * eps**2) * points.T @ points)[1] / np.log(4)


def bill(points, labels, eps):
    """The bits for points, axes and labels."""
    names, sizes = np.unique(labels, return_counts=True)
    rates = np.array([rate(points[labels == name], eps) for name in names])
    return np.array([sizes @ rates, points.shape[1] * rates.sum(), len(points) * entropy(sizes, base=2)])


def saved(points, labels, eps):
    """The three parts of one cluster's bill, less those of these labels."""
    return bill(points, np.zeros(len(points)), eps) - bill(points, labels, eps)


def problem_1(v):
    amounts, mean = lstsq(v.learned.T, v.day - v.mean)[0], v.park.mean(axis=0)
    return {
        **{
            f"ledger_error_{kind}": missed(v.day, v.mean, getattr(v, kind)) for kind in ("fourier", "learned")
        },
        **{f"coefficient_{axis + 1}": amount for axis, amount in enumerate(amounts)},
        "riders_added": (amounts @ v.learned - amounts[::2] @ v.learned[::2])[v.hour],
        **{f"park_error_{kind}": missed(v.park, mean, getattr(v, kind)) for kind in ("fourier", "learned")},
        "park_error_relearned": missed(v.park, mean, top(v.park, 3)[1]),
    }


def problem_2(v):
    """The shifted table's eigenvalues are the days' mean power at each frequency."""
    cov, level = np.cov(v.train.T, bias=True), v.train.mean()
    power = (np.abs(np.fft.fft(v.train - level)) ** 2).mean(axis=0) / 24
    best = np.argsort(-power[:13])[:3]
    waves = np.exp(2j * np.pi * np.outer(best[:2], np.arange(24)) / 24)
    shifted = np.vstack([np.roll(v.test, hours, axis=1) for hours in range(24)])
    times = zip(("morning", "midday", "night", "evening"), v.hours, strict=True)
    return {
        **{f"covariance_{time}": cov[hour, hour + 1] for time, hour in times},
        "ring_covariance": np.fft.ifft(power)[1].real,
        **{f"ring_eigenvalue_{place + 1}": power[cycles] for place, cycles in enumerate(best)},
        **{f"ring_frequency_{place + 1}": cycles for place, cycles in enumerate(best)},
        "ring_error_predicted": 1 - 2 * power[best[:2]].sum() / power.sum(),
        "ring_error_before": missed(shifted, level, top(v.train, 4)[1]),
        "ring_error_after": missed(shifted, level, np.vstack([waves.real, waves.imag])),
    }


def descend(days, seed, steps, rate, precision=float):
    """Gradient descent on the days themselves: the encoder, the decoder and each step's error."""
    rng, x = np.random.default_rng(seed), (days - days.mean(axis=0)).astype(precision)
    encoder, decoder = (rng.normal(0, 0.1, shape).astype(precision) for shape in ((3, 24), (24, 3)))
    errors, total = [], (x**2).sum()
    for _ in range(steps):
        codes = x @ encoder.T
        miss = codes @ decoder.T - x
        errors.append(np.vdot(miss, miss) / total)
        encoder -= rate * (miss @ decoder).T @ x / len(x)
        decoder -= rate * miss.T @ codes / len(x)
    return encoder, decoder, errors


def problem_3(v, precision=float):
    encoder, decoder, errors = descend(v.train, **v.settings, precision=precision)
    axes, test = top(v.train, 3)[1], v.test - v.train.mean(axis=0)
    [cosines] = np.abs(1 - cdist(decoder.T[:1], axes, "cosine"))
    return {
        "network_error_early": errors[v.early],
        "network_error_test": ((test - test @ encoder.T @ decoder.T) ** 2).sum() / (test**2).sum(),
        **{f"column_cosine_{axis + 1}": cosine for axis, cosine in enumerate(cosines)},
        "column_share_inside": 1 - missed(decoder[:, 0].astype(float), 0, axes),
        "principal_cosine": np.cos(subspace_angles(decoder, axes.T).max()),
        "network_error_floor": missed(v.train, v.train.mean(axis=0), axes),
        "encoder_blend": np.linalg.inv([[1, 0], [v.blend, 1]])[1, 0],
    }


def problem_4(v):
    def separately(table):
        return sum(rate(column[:, None], v.eps / np.sqrt(24)) for column in table.T)

    days = v.days - v.days.mean(axis=0)
    tables = {"hours": days, "fourier": days @ v.fourier.T, "learned": days @ top(days, 24)[1].T}
    pair = days[:, v.hour : v.hour + 2]
    return {
        **{f"day_rate_{name}": rate(table, v.eps) for name, table in tables.items()},
        **{f"separate_{name}": separately(table) for name, table in tables.items()},
        "morning_saving": separately(pair) - separately(pair @ top(pair, 2)[1].T),
    }


def problem_5(v):
    def gain(points, eps):
        return rate(points, eps / 2) - rate(points, eps)

    fine = v.eps / 2**v.halvings
    return {
        "line_rate_coarse": rate(v.line, v.eps),
        **{f"{cloud}_gain": gain(getattr(v, cloud), v.eps) for cloud in ("line", "plane", "ball")},
        "line_rate_fine": rate(v.line, fine),
        "line_gain_fine": gain(v.line, fine),
        "eps_at_two_bits": brentq(lambda eps: gain(v.line, eps) - 2, fine, v.eps),
    }


def problem_6(v):
    def two_lines(degrees):
        pair = np.array([[1, 0], [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]])
        return saved(pair, np.arange(2), v.eps)[0] / 2

    labellings = {"true": v.truth, "shuffled": v.shuffled, "singletons": np.arange(300)}
    return {
        **{f"score_{name}": saved(v.points, labels, v.eps)[0] / 300 for name, labels in labellings.items()},
        "score_at_angle": two_lines(v.angle),
        "score_at_right_angle": two_lines(90),
        "angle_that_pays": brentq(lambda degrees: two_lines(degrees) - 1, 0, 90),
    }


def problem_7(v):
    books, heights = entropy(np.ones(v.books), base=2), np.repeat(v.sizes / v.spans, v.spans)
    return {
        "label_bits_per_book": entropy(v.sizes, base=2),
        "label_bits_own_shelf": books,
        "label_bits_one_shelf": entropy([v.books]),
        "position_bits_per_book": books - entropy(v.sizes, base=2),
        "bits_saved_per_book": np.log2(v.heights) - entropy(heights, base=2),
    }


def problem_8(v):
    at = {ruler: saved(v.points, v.truth, getattr(v, ruler)) for ruler in ("fine", "middle", "coarse")}
    return {
        **{f"extra_bits_{ruler}": -at[ruler].sum() for ruler in ("coarse", "middle")},
        **{f"points_saving_{ruler}": at[ruler][0] for ruler in ("fine", "coarse")},
        "true_label_bits": len(v.points) * np.log2(3),
        "extra_bits_magnified": -saved(v.points, v.truth, v.coarse / v.zoom).sum(),
    }


def problem_9(v):
    def squares(labels):
        return sum(pdist(v.points[labels == j], "sqeuclidean").sum() / sum(labels == j) for j in range(3))

    def purity(labels):
        return crosstab(labels, v.truth).count.max(axis=1).sum() / len(labels)

    cells = vq(v.points, v.centres)[0]
    return {
        "kmeans_purity": purity(cells),
        "merged_purity": purity(segment(v.points, v.eps).labels),
        "truth_extra_squares": squares(v.truth) - squares(cells),
        "kmeans_total_bits": bill(v.points, cells, v.eps).sum(),
        "kmeans_reduction": saved(v.points, cells, v.eps)[0] / len(cells),
    }


def numbers_of(variant):
    return {name: answer for name, answer in variant.answer_key().items() if isinstance(answer, float)}


@pytest.mark.parametrize("number", range(1, 10))
def test_the_key_agrees_with_another_way_of_working(number):
    for variant in textbook_and_variants(number):
        worked = globals()[f"problem_{number}"](SimpleNamespace(**variant.givens))
        assert numbers_of(variant) == pytest.approx(worked, abs=1e-6)


def test_problem_3_answers_do_not_depend_on_rounding():
    """Another machine at its worst: half the digits."""
    for variant in variants_of(3, 10):
        worked = problem_3(SimpleNamespace(**variant.givens), np.float32)
        assert numbers_of(variant) == pytest.approx(worked, abs=1e-4)
