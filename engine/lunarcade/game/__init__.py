"""Wire one game together, and play it."""

from lunarcade.game.game import Game, scene
from lunarcade.game.program import run

__all__ = ["Game", "run", "scene"]
