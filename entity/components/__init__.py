"""The built-in components. Names and parameters follow the game's own; times are in ticks."""

from wildrock.entity.components.ageable import Ageable, baby
from wildrock.entity.components.anger import Angry
from wildrock.entity.components.belongings import Pocket, Shareables
from wildrock.entity.components.breeding import Breedable, give_birth, spawn_young
from wildrock.entity.components.coats import (
    BlendedColor,
    ByBiome,
    ClimateVariant,
    Dyeable,
    SoundVariant,
)
from wildrock.entity.components.dwelling import Career, Dweller, Fertile
from wildrock.entity.components.exploding import Explode, Ignitable
from wildrock.entity.components.foxes import RandomHeldItem, Trust
from wildrock.entity.components.gear import RandomGear
from wildrock.entity.components.golems import (
    HeavyHanded,
    Melts,
    PumpkinHead,
    Repairable,
)
from wildrock.entity.components.imported import ImportedGroups
from wildrock.entity.components.leash import Leashable
from wildrock.entity.components.pain import Pain
from wildrock.entity.components.pedigree import JumpStrength, Physique
from wildrock.entity.components.poisoning import Poisonable
from wildrock.entity.components.produce import EggLayer, Milkable, Shearable, Wool
from wildrock.entity.components.resisting import DamageSensor
from wildrock.entity.components.riding import Boostable, Rideable, Saddleable
from wildrock.entity.components.tame_mount import TameMount
from wildrock.entity.components.taming import Healable, Sittable, Tameable, Trusting, feed, tame
from wildrock.entity.components.trading import Trader
from wildrock.entity.components.variants import Color, MarkVariant, SkinId, Variant
from wildrock.entity.village.offers import Offer, TradeTier

__all__ = [
    "Ageable",
    "Angry",
    "BlendedColor",
    "Boostable",
    "Breedable",
    "ByBiome",
    "Career",
    "ClimateVariant",
    "Color",
    "DamageSensor",
    "Dweller",
    "Dyeable",
    "EggLayer",
    "Explode",
    "Fertile",
    "Healable",
    "HeavyHanded",
    "Ignitable",
    "ImportedGroups",
    "JumpStrength",
    "Leashable",
    "MarkVariant",
    "Melts",
    "Milkable",
    "Offer",
    "Pain",
    "Physique",
    "Pocket",
    "Poisonable",
    "PumpkinHead",
    "RandomGear",
    "RandomHeldItem",
    "Repairable",
    "Rideable",
    "Saddleable",
    "Shareables",
    "Shearable",
    "Sittable",
    "SkinId",
    "SoundVariant",
    "TameMount",
    "Tameable",
    "TradeTier",
    "Trader",
    "Trust",
    "Trusting",
    "Variant",
    "Wool",
    "baby",
    "feed",
    "give_birth",
    "spawn_young",
    "tame",
]
