"""How entities are drawn, and what they report so that players can be shown it."""
