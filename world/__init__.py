"""Geometry, game tables, chunks, storage and the event bus."""

from wildrock.world.events import Cancellable, Event, EventBus, Priority, Subscription
from wildrock.world.geometry import BlockPos, Box, ChunkPos, Face, Point, Vec3
from wildrock.world.items import ItemStack
from wildrock.world.rules import Difficulty, GameMode, GameRules
from wildrock.world.tables import BlockState, Trait
from wildrock.world.tables.records import Biome

__all__ = [
    "Biome",
    "BlockPos",
    "BlockState",
    "Box",
    "Cancellable",
    "ChunkPos",
    "Difficulty",
    "Event",
    "EventBus",
    "Face",
    "GameMode",
    "GameRules",
    "ItemStack",
    "Point",
    "Priority",
    "Subscription",
    "Trait",
    "Vec3",
]
