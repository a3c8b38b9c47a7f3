"""Play a game from start to end: the loop, its clock and its report."""
