"""The Director, the scene tree, time and input. No GL, no Lua and no wall clock."""
