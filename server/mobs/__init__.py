"""What the server does for mobs: their view of the world, and how players deal with them."""
