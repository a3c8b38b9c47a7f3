"""Wire one game together."""

from lunarcade.game.game import Game, scene

__all__ = ["Game", "scene"]
