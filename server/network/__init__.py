"""The network thread, and its hand-over to the world thread."""
