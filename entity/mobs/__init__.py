"""The built-in mobs. Each family's module registers its own mobs and goals."""

from wildrock.entity.mobs import farm, monsters, village
from wildrock.entity.mobs.farm import CHICKEN, COW, PIG, SHEEP
from wildrock.entity.mobs.monsters import SKELETON, ZOMBIE

__all__ = ["CHICKEN", "COW", "PIG", "SHEEP", "SKELETON", "ZOMBIE"]

_FAMILIES = (
    farm,
    monsters,
    village,
)
