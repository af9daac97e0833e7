"""The most that a world may hold, whoever or whatever keeps adding to it."""

from collections import defaultdict
from collections.abc import Iterable

from wildrock.entity.entity import Entity
from wildrock.entity.traits import Category
from wildrock.world.geometry import ChunkPos

MOST_ENTITIES = 100_000
MOST_ITEMS = 30_000
ITEMS_AFTER_THINNING = 27_000
"""Well under the limit, since finding the surplus means looking at them all."""


def surplus_items(entities: Iterable[Entity]) -> list[Entity]:
    """The oldest items of the chunks that have most, so that a flood displaces only itself."""
    by_chunk: dict[ChunkPos, list[Entity]] = defaultdict(list)
    for entity in entities:
        if entity.category is Category.ITEM:
            by_chunk[entity.position.chunk].append(entity)
    ranked: list[tuple[int, Entity]] = []
    for items in by_chunk.values():
        ranked += enumerate(sorted(items, key=lambda item: item.age))
    ranked.sort(key=lambda pair: pair[0])
    return [item for _, item in ranked[ITEMS_AFTER_THINNING:]]
