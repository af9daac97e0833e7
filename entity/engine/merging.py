"""Pouring stacks that lie close together into one."""

from typing import cast

from wildrock.entity.appearance.reports import StackChanged
from wildrock.entity.behaviour import Mergeable
from wildrock.entity.entity import Entity
from wildrock.entity.events import RemovalReason

MERGE_CANDIDATES = 24
"""How many neighbours a stack is compared with. The limit keeps a heap of them linear."""


def merge(entity: Entity) -> None:
    entities = entity.host.entities
    source = cast(Mergeable, entity.behaviour)
    if not source.stack_room():
        return
    near = entities._iter_near(entity.position, source.merge_radius, entity.families)
    for other, _ in zip(near, range(MERGE_CANDIDATES), strict=False):
        if other is entity or other.identifier != entity.identifier:
            continue
        sink = cast(Mergeable, cast(Entity, other).behaviour)
        if not (sink.stack.stacks_with(source.stack) and sink.mergeable_now(other.age)):
            continue
        poured = min(sink.stack_room(), source.stack.count)
        if not poured:
            continue
        sink.add_count(poured)
        # The heap lasts as long as its newest part would have.
        entities._bodies.age[other._row] = min(other.age, entity.age)
        entity.host._report(StackChanged(other))
        if poured == source.stack.count:
            entity.remove(RemovalReason.MERGED)
            return
        source.add_count(-poured)
        entity.host._report(StackChanged(entity))
