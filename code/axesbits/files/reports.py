"""What was found in a reader's file, in words: plain text for a terminal, HTML for a notebook."""

import unicodedata
from dataclasses import dataclass
from html import escape

import numpy as np

from axesbits.files.choices import listing, shortened
from axesbits.files.hourly import HourlyCounts, compare
from axesbits.files.hourly.comparison import METHODS, TARGET
from axesbits.files.points import Points
from axesbits.rate import code_length
from axesbits.segmentation import Segmentation
from axesbits.staircase import Staircase
from axesbits.words import say


@dataclass(frozen=True)
class FileReport:
    """Blocks, each a list of sentences or a table whose first row and column are headings."""

    blocks: tuple[list[str] | list[tuple[str, ...]], ...]

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n".join(map(str, block)) if isinstance(block[0], str) else _text_table(block)
            for block in self.blocks
            if block
        )

    def _repr_html_(self) -> str:
        parts = []
        for block in filter(None, self.blocks):
            if isinstance(block[0], str):
                lines = "<br>".join(escape(str(line)) for line in block)
                parts.append(f'<p style="margin:.5em 0">{lines}</p>')
            else:
                parts.append(_html_table(block))
        look = "padding-left:.8em;border-left:3px solid #8886;font-size:.92em;line-height:1.5;"
        look += "overflow-wrap:anywhere;word-break:keep-all"
        return f'<div class="ab-report mathjax_ignore tex2jax_ignore" style="{look}">{"".join(parts)}</div>'


def question_report(question: ValueError) -> FileReport:
    """A reader's refusal, with its long lines wrapped to the page."""
    return FileReport((str(question).splitlines(),))


def days_report(counts: HourlyCounts) -> FileReport:
    """What was read, what was left out and assumed, and how the two sets of axes compare."""
    result, account = compare(counts.days), counts.account
    rows, bins = counts.days.shape
    total = f"{counts.total:,}" if isinstance(counts.total, int) else f"{counts.total:,.10g}"
    say = account.say
    read = [say("your_data.days.read", file=counts.file, rows=rows, bins=bins, first=counts.hours[0])]
    read += [say("your_data.days.value", value=shortened(counts.value))] if counts.value else []
    read += [say("your_data.days.total", total=total, peak=counts.peak_hour)]
    handled = [] if account.left_out else [say("your_data.days.nothing_dropped")]
    handled += account.left_out_lines()
    handled += [say("your_data.days.repeats", count=account.repeats)] if account.repeats else []

    table: list[tuple[str, ...]] = [("", *(say(f"common.{name}") for name in METHODS))]
    for number in range(min(3, bins)):
        shares = (f"{result.axes[name].shares[number]:.1%}" for name in METHODS)
        table.append((say("your_data.days.share", number=number + 1), *shares))
    table.append((say("your_data.days.needed", target=TARGET), *map(str, result.needed.values())))
    held_out = ("–" if count is None else str(count) for count in result.held_out.values())
    table.append((say("your_data.days.held_out"), *held_out))

    cautions = {
        "held_out_means": True,
        "beyond": None in result.held_out.values(),
        "few": rows <= bins and result.needed["learned"] > 0,
        "constant": result.needed["learned"] == 0,
    }
    closing = [say(f"your_data.days.{name}") for name, applies in cautions.items() if applies]
    return FileReport((read, handled + account.notes, table, closing))


def points_report(points: Points) -> FileReport:
    """Which columns and rows became points, and which did not."""
    count, dimensions = points.values.shape
    columns = listing(points.columns, 12)
    lines = [
        say("your_data.points.read", file=points.file, count=count, dimensions=dimensions, columns=columns)
    ]
    if unused := [f"{name} ({say(f'points.unused.{why}')})" for name, why in points.unused.items()]:
        lines.append(say("your_data.points.unused", columns=listing(unused, 30)))
    for reason, rows in points.left_out.items():
        key = "points.incomplete_rows" if reason == "incomplete" else f"hours.dropped.{reason}"
        lines += [say(key, count=len(rows), which=listing(rows, 10))] if rows else []
    return FileReport((lines + points.notes,))


def segment_report(
    points: Points,
    result: Segmentation,
    eps: float,
    *,
    centred: bool = False,
    stairs: Staircase | None = None,
) -> FileReport:
    """The points read, the staircase if there is one, and the clusters with their three kinds of bits."""
    blocks = list(points_report(points).blocks)
    if stairs:
        step = stairs.widest_step()
        table: list[tuple[str, ...]] = [(say("common.eps"), say("common.clusters"))]
        for each in stairs.steps():
            span = f"{each.low:g}" + (f" – {each.high:g}" if each.high > each.low else "")
            table.append((span + " ◀" * (each == step), f"{each.count:,}"))
        lines = [say("your_data.points.widest", low=step.low, high=step.high, count=step.count)]
        blocks += [table, lines + [say("your_data.points.no_step")] * (step.low == step.high)]

    one = code_length(points.values, np.zeros(len(points.values)), eps, centred=centred)
    parts = ("points", "axes", "labels", "total")
    titles = [say(f"common.{part}") for part in parts[:3]] + [say("your_data.points.total")]
    bits: list[tuple[str, ...]] = [(say("common.bits"), *titles)]
    for name, length in (("merged", result.code_length), ("one_cluster", one)):
        bits.append((say(f"common.{name}"), *(f"{getattr(length, part):,.1f}" for part in parts)))
    found = [say("your_data.points.found", eps=eps, count=result.count, sizes=listing(result.sizes, 20))]
    return FileReport((*blocks, found, bits, form_notes(points, centred)))


def form_notes(points: Points, centred: bool) -> list[str]:
    """Say so if the centred form is in use, or if the points look as though they need it."""
    if centred:
        return [say("your_data.points.centred")]
    far = (points.values.mean(axis=0) ** 2).sum() > points.values.var(axis=0).sum() > 0
    return [say("your_data.points.off_origin")] if far else []


def _text_table(rows: list[tuple[str, ...]]) -> str:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (room - width(text)) for room, text in zip(widths, row, strict=True)]
        lines.append("  ".join([row[0] + pads[0], *map(str.__add__, pads[1:], row[1:])]))
    return "\n".join(lines)


def _html_table(rows: list[tuple[str, ...]]) -> str:
    def cell(text: str, row: int, column: int) -> str:
        tag, scope = (
            ("th", f' scope="{"row" if row else "col"}"') if text and not (row and column) else ("td", "")
        )
        side, weight = "right" if column else "left", 400 if row else 600
        look = f"padding:.15em .5em;text-align:{side};font-weight:{weight};border-bottom:1px solid #8884"
        return f'<{tag}{scope} style="{look};overflow-wrap:normal">{escape(text)}</{tag}>\n'

    body = "".join(
        f"<tr>{''.join(cell(text, number, column) for column, text in enumerate(row))}</tr>"
        for number, row in enumerate(rows)
    )
    look = "border-collapse:collapse;table-layout:auto;margin:.5em 0;font-size:inherit;color:inherit"
    return f'<table style="{look}">{body}</table>'
