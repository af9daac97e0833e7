"""Add-on packs, read into the same model as every other mob."""
