"""Crowds of mobs and players on generated land, in a real server process."""
