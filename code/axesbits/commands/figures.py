"""List every number that the textbook prints beside the one computed from the data recipes."""

import argparse
import json
from collections import Counter

from axesbits.book.printed.comparison import compare
from axesbits.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print {id: computed} as JSON")


def run(arguments: argparse.Namespace) -> None:
    figures = compare()
    if arguments.json:
        print(json.dumps({figure.id: figure.computed for figure in figures}, indent=2))
        return
    row = "{:<33} {:>8} {:>9}  {}".format
    print(row("id", "printed", "computed", "agreement"))
    for figure in figures:
        print(
            row(
                figure.id,
                figure.printed,
                figure.shown,
                say(f"printed.{figure.agreement}", t=figure.tolerance),
            )
        )
    counts = Counter(figure.agreement for figure in figures)
    print(
        f"\nOf {len(figures)} numbers, {counts['digits']} match to the last digit, "
        f"{counts['tolerance']} only within their tolerance, and {counts['differs']} differ."
    )
