"""Use Arcade and Lunarcade together. Importing this imports Arcade."""

from lunarcade.backend.hosting.arcade_node import ArcadeNode
from lunarcade.backend.hosting.embedding import DirectorView, Embedding
from lunarcade.backend.hosting.views import GuiLayer, ViewLayer, ViewScene, scene_of
from lunarcade.backend.startup import use_hidden_window

__all__ = [
    "ArcadeNode", "DirectorView", "Embedding", "GuiLayer", "ViewLayer", "ViewScene", "scene_of",
    "use_hidden_window",
]  # fmt: skip
