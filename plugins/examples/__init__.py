"""Plugins to copy into the data folder and learn from."""
