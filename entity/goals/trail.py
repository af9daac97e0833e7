"""Leaving blocks behind."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world import Face, Trait

_STRIDE_TICKS = 4


@dataclass(kw_only=True)
class Trail(Goal):
    """Leave a block wherever it walks on whole blocks, unless `mobgriefing` is off."""

    wakes_on = Signal.MOVING
    block_type: str = "minecraft:snow_layer"
    max_temperature: float = 0.81
    """It leaves none in a biome this warm."""

    def can_start(self, mob: Mob) -> bool:
        return mob.senses.holds(Signal.MOVING)

    def tick(self, mob: Mob) -> Sleep:
        host, place = mob.host, mob.position.block
        if mob.on_ground and host.rules.mob_griefing and host.get_block(place).is_air:
            is_borne = Trait.FULL_CUBE in host.get_block(place.beside(Face.DOWN)).traits
            if is_borne and host.biome_at(place).temperature < self.max_temperature:
                host.set_block(place, self.block_type)
        return Sleep(_STRIDE_TICKS)
