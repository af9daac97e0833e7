"""The built-in components. Names and parameters follow the game's own; times are in ticks."""

from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.variants import Color, MarkVariant, SkinId, Variant

__all__ = ["Ageable", "Color", "MarkVariant", "SkinId", "Variant", "baby"]
