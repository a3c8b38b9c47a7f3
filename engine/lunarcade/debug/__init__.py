"""The error screen and the inspector. They read a game from outside, and are no part of it."""
