"""Finding where ticks go, by looking at the world thread from outside."""
