"""Blocks that hold items or open a screen: chests, barrels, furnaces and crafting tables."""
