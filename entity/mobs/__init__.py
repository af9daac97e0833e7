"""The built-in mobs. Each family's module registers its own mobs and goals."""

from wildrock.entity.mobs import birds, farm, fox, monsters, mounts, pets, village, wild, wither
from wildrock.entity.mobs.birds import PARROT
from wildrock.entity.mobs.farm import CHICKEN, COW, PIG, RABBIT, SHEEP
from wildrock.entity.mobs.fox import FOX
from wildrock.entity.mobs.monsters import CREEPER, SKELETON, SPIDER, WITCH, ZOMBIE
from wildrock.entity.mobs.mounts import HORSE
from wildrock.entity.mobs.pets import CAT, OCELOT, WOLF
from wildrock.entity.mobs.village import IRON_GOLEM, SNOW_GOLEM, VILLAGER
from wildrock.entity.mobs.wild import BAT, COD
from wildrock.entity.mobs.wither import WITHER

__all__ = [
    "BAT",
    "CAT",
    "CHICKEN",
    "COD",
    "COW",
    "CREEPER",
    "FOX",
    "HORSE",
    "IRON_GOLEM",
    "OCELOT",
    "PARROT",
    "PIG",
    "RABBIT",
    "SHEEP",
    "SKELETON",
    "SNOW_GOLEM",
    "SPIDER",
    "VILLAGER",
    "WITCH",
    "WITHER",
    "WOLF",
    "ZOMBIE",
]

_FAMILIES = (
    farm,
    monsters,
    pets,
    fox,
    village,
    mounts,
    wild,
    birds,
    wither,
)
