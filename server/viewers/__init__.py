"""Showing the world to clients: who sees which actor, and the packets that say what changed."""
