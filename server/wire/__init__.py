"""Turns the game's tables and item stacks into what packets carry."""
