"""What the world does by itself. docs/world.md lists it."""
