"""The built-in mobs. Each family's module registers its own mobs and goals."""

from wildrock.entity.mobs import farm, monsters, pets, village
from wildrock.entity.mobs.farm import CHICKEN, COW, PIG, RABBIT, SHEEP
from wildrock.entity.mobs.monsters import SKELETON, ZOMBIE
from wildrock.entity.mobs.pets import CAT, OCELOT, WOLF

__all__ = [
    "CAT",
    "CHICKEN",
    "COW",
    "OCELOT",
    "PIG",
    "RABBIT",
    "SHEEP",
    "SKELETON",
    "WOLF",
    "ZOMBIE",
]

_FAMILIES = (
    farm,
    monsters,
    pets,
    village,
)
