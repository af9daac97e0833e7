"""Staying alive: hunger, armour, experience, beds, and the items that do something when used."""
