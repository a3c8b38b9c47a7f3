"""The `lunarcade` command."""

from lunarcade.cli.parser import main

__all__ = ["main"]
