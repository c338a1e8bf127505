"""List every number that the textbook prints beside the one computed from the data recipes."""

import argparse
import json
from collections import Counter

from axesbits.book.printed.comparison import compare
from axesbits.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print {id: computed} as JSON")


def run(arguments: argparse.Namespace) -> None:
    numbers = compare()
    if arguments.json:
        print(json.dumps({number.id: number.computed for number in numbers}, indent=2))
        return
    row = "{:<33} {:>8} {:>9}  {}".format
    print(row("id", "printed", "computed", "agreement"))
    for number in numbers:
        print(
            row(
                number.id,
                number.printed,
                number.shown,
                say(f"printed.{number.agreement}", t=number.tolerance),
            )
        )
    counts = Counter(number.agreement for number in numbers)
    print(
        f"\nOf {len(numbers)} numbers, {counts['digits']} match to the last digit, "
        f"{counts['tolerance']} only within their tolerance, and {counts['differs']} differ."
    )
