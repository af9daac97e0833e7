"""Villagers and golems. Sizes, speeds, priorities and loot are the game's."""

from wildrock.entity.goals.doors import BreakDoor, OpenDoor, RestrictOpenDoor
from wildrock.entity.goals.village import DefendVillageTarget, MoveIndoors, MoveThroughVillage
from wildrock.entity.registry import Registry


def register(registry: Registry) -> None:
    registry.register_goals(BreakDoor, OpenDoor, RestrictOpenDoor)
    registry.register_goals(DefendVillageTarget, MoveIndoors, MoveThroughVillage)
