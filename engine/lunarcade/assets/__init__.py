"""From names to files to data: images, fonts and a game's manifest. No GL."""
