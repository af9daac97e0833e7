"""The built-in behaviours: mobs, dropped items and projectiles."""
