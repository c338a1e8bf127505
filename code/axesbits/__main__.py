"""`python -m axesbits` is the `axesbits` command."""

from axesbits.cli import main

raise SystemExit(main())
