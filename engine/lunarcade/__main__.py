"""`python -m lunarcade` is the `lunarcade` command."""

import sys

if not sys.flags.safe_path:
    del sys.path[0]  # the working directory, whose modules a game must not find

from lunarcade.cli import main

raise SystemExit(main())
