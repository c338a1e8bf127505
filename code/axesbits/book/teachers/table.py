"""What a teacher will hear on each problem, and what to ask in return."""

from pathlib import Path

from IPython.display import Markdown

from axesbits.classroom.problems import problem_numbers
from axesbits.words import language, say


def wrong_turns() -> Markdown:
    """A row for every problem that there is."""
    # The site builds each edition in a tree of its own. In the repository, a twin lies one folder deeper.
    twin = Path.cwd().name == language()
    folder = f"../../exercises/{language()}" if twin else "../exercises"
    rows = [
        f"| [{n}]({folder}/problem-{n}.md) | “{say(f'problem{n}.heard')}” | {say(f'problem{n}.ask_back')} |"
        for n in problem_numbers()
    ]
    return Markdown("\n".join([say("teachers.wrong_turns"), "|---|---|---|", *rows]))
