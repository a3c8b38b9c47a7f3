-- The best score since the game was started. A module outlives the scenes that require it.

return { best = 0 }
