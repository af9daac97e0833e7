"""Writes the data files from pinned npm packages: `python -m wildrock.world.tables.generate`."""
