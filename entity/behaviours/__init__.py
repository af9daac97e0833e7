"""The built-in behaviours: mobs, dropped items, orbs and projectiles."""
