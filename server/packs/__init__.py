"""Resource packs: reading them, and keeping those that clients are offered."""
