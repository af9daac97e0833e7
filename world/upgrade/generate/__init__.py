"""Rebuilds the upgrade tables: `python -m wildrock.world.upgrade.generate`."""
