"""Find faults in a game without running it."""
