"""Pictures for problem 7: what each shelf's label costs, and what splitting does and does not buy."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from axesbits._arrays import Ints
from axesbits.book.problem7 import problem
from axesbits.views.drawing_days import label
from axesbits.views.palette import INK, LABEL_BITS, MUTED, PAPER, POINT_BITS
from axesbits.views.picture import Picture
from axesbits.words import say


def short_codes(sizes: Ints) -> Picture:
    """A column for each shelf, as wide as its books and as tall as its label, against equal labels."""
    bits, starts = np.log2(sizes.sum() / sizes), np.cumsum(sizes) - sizes
    mean, equal = problem.label(sizes), np.log2(len(sizes))
    with Picture(say("problem7.picture.codes", mean=mean, equal=equal), size=(4.2, 2.8)) as picture:
        (panel,) = picture.panels
        panel.bar(starts, bits, sizes, align="edge", color=LABEL_BITS, edgecolor=PAPER, alpha=0.6)
        for start, size in zip(starts, sizes, strict=True):
            label(panel, f"{size:,}", (start + size / 2, 0))
        panel.axhline(equal, color=MUTED, linestyle="--", linewidth=1.2)
        panel.axhline(mean, color=INK, linewidth=1.2)
        label(panel, say("problem7.picture.equal", bits=equal), (0, equal), MUTED, (5, 4), ha="left")
        label(panel, say("problem7.picture.mean", bits=mean), (0, mean), INK, (5, -12), ha="left")
        panel.set(xlabel=say("problem7.picture.books"), ylabel=say("problem7.picture.label_bits"))
        panel.set_xlim(0, sizes.sum())
    return picture


def same_address(sizes: Ints) -> Picture:
    """Label and position bits for one shelf, for these shelves, and for a shelf per book."""
    books = sizes.sum()
    rows = {
        say("problem7.picture.shelves", count=len(shelves)): (
            problem.label(shelves),
            problem.position(shelves),
        )
        for shelves in (np.array([books]), sizes, np.ones(books, dtype=int))
    }
    with Picture(say("problem7.picture.address", bits=np.log2(books)), size=(4.2, 2.2)) as picture:
        _draw_rows(picture.panels[0], rows, say("problem7.picture.position"))
    return picture


def when_it_pays(sizes: Ints, spans: Ints, heights: int) -> Picture:
    """Bits for a height: on one shelf, on shelves sorted by height, and on shelves filled at random."""
    labels, plain = problem.label(sizes), np.log2(heights)
    rows = {
        "one": (0, plain),
        "by_height": (labels, np.average(np.log2(spans), weights=sizes)),
        "at_random": (labels, plain),
    }
    description = say("problem7.picture.pays", **{name: sum(parts) for name, parts in rows.items()})
    with Picture(description, size=(4.2, 2.2)) as picture:
        named = {say(f"problem7.picture.{name}"): parts for name, parts in rows.items()}
        _draw_rows(picture.panels[0], named, say("problem7.picture.height"))
    return picture


def _draw_rows(panel: Any, rows: Mapping[str, tuple[Any, Any]], rest_name: str) -> None:
    labels, rest = np.array(list(rows.values())).T
    panel.barh(list(rows), labels, 0.6, color=LABEL_BITS, label=say("problem7.picture.label"))
    bars = panel.barh(list(rows), rest, 0.6, labels, color=POINT_BITS, label=rest_name)
    panel.bar_label(bars, [f"{total:.3f}" for total in labels + rest], padding=3, fontsize=9)
    panel.tick_params(axis="y", length=0)
    panel.spines.left.set_visible(False)
    panel.set(xlim=(0, 1.2 * (labels + rest).max()), ylim=(len(rows) - 0.5, -1.3))
    panel.set_xlabel(say("problem7.picture.bits"))
    panel.legend(loc="upper left", ncols=2, handlelength=0.9, handletextpad=0.4, borderpad=0)
