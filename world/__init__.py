"""Geometry, game tables, chunks, storage and the event bus."""
