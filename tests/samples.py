"""Random tables for property tests, awkward ones included."""

import numpy as np
from hypothesis import strategies as st
from scipy.stats import ortho_group

seeds = st.integers(0, 2**32 - 1)
tolerances = st.sampled_from([0.01, 0.05, 0.1, 0.3, 1.0, 3.0])


@st.composite
def tables(draw, most_rows=14, most_columns=9):
    """Full or low rank, perhaps with a zero row or repeated rows, and often wider than tall."""
    rng = np.random.default_rng(draw(seeds))
    n, d = draw(st.integers(1, most_rows)), draw(st.integers(1, most_columns))
    rank = draw(st.integers(1, d))
    table = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    if draw(st.booleans()):
        table[0] = 0
    return table[rng.integers(n, size=n)] if draw(st.booleans()) else table


def rotation(d, seed):
    return ortho_group.rvs(d, random_state=seed) if d > 1 else -np.eye(1)
