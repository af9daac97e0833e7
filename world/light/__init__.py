"""Sky and block light in the pooled chunks. Clients light their own view; this is for the rules."""

from wildrock.world.light.levels import BLOCK, SKY, LightGrid, light_in_row
from wildrock.world.light.lighting import Lighting

__all__ = ["BLOCK", "SKY", "LightGrid", "Lighting", "light_in_row"]
