"""`python -m axesbits.site.live FOLDER` writes a reader's copy of every page, with its numbers."""

import sys
from pathlib import Path

from axesbits.site.live.copies import write_copies

if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    write_copies(Path(sys.argv[1]))
