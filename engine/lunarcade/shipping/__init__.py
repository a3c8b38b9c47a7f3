"""Make a folder in which a game runs without Python installed."""
