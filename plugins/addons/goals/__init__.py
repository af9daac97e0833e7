"""What each of the game's "minecraft:behavior.*" is in our model."""

from wildrock.plugins.addons.goals import (
    blocks,
    company,
    fleeing,
    items,
    looking,
    melee,
    ranged,
    riding,
    spears,
    targeting,
    village,
    wandering,
)
from wildrock.plugins.addons.translators import Translators

_MODULES = (
    blocks, company, fleeing, items, looking, melee, ranged, riding, spears, targeting, village,
    wandering,
)  # fmt: skip

GOALS = Translators(*(module.TABLE for module in _MODULES), items.COMPONENTS)
"""With the few components that only goals read."""
