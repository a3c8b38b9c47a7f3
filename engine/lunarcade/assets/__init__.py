"""From names to files to data: images, fonts, sounds, maps and a game's manifest. No GL."""
