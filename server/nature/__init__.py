"""What the world does by itself. docs/play/world.md lists it."""
