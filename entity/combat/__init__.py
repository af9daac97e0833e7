"""Harm, and what changes it: blows, weapons, armour, status effects and potions."""
