"""Loot tables in the game's own JSON form."""
