"""`python -m axesbits` is the `axesbits` command."""

from axesbits.commands.main import main

raise SystemExit(main())
