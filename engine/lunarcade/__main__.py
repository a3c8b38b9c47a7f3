"""`python -m lunarcade` is the `lunarcade` command."""

from lunarcade.cli import main

raise SystemExit(main())
