"""Generators: what a chunk holds before anyone has changed it."""

from wildrock.world.terrain.flat import CLASSIC_LAYERS, FlatGenerator
from wildrock.world.terrain.generator import Generator
from wildrock.world.terrain.seeded import SeededGenerator

__all__ = ["CLASSIC_LAYERS", "FlatGenerator", "Generator", "SeededGenerator"]
