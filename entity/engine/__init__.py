"""What the Manager is made of: bodies, the index, and the passes of a tick."""
