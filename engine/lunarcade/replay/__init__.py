"""Record a game as it is played, play it again exactly, and export a run as a GIF."""
