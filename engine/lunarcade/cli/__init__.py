"""The `lunarcade` command."""

from lunarcade.cli.commands import main

__all__ = ["main"]
