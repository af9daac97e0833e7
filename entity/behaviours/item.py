"""Dropped items: they fall, merge, wait to be picked up, and expire."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from wildrock.entity.appearance.reports import Collected, StackChanged
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.entity import Entity
from wildrock.entity.events import ItemPickup, RemovalReason
from wildrock.entity.kernels.body import MOVING, PLAYER_NEAR
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Category, Dimensions, Physics
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.entity.player_actor import PlayerActor

PICKUP_DELAY = 10
LIFETIME = 6000
PICKUP_REACH = (1.0, 0.5, 1.0)
"""How far beyond a player's box an item is picked up, along x, y and z."""

NOTICE_RANGE = 3.0
PICKUP_RETRY_TICKS = 2
_MERGE_RETRY_TICKS = 10


class ItemBehaviour(Behaviour):
    identifier = "minecraft:item"
    category = Category.ITEM
    families = frozenset({"item"})
    dimensions = Dimensions(width=0.25, height=0.25, step_height=0.0)
    physics = Physics(gravity=0.04, drag=0.02)
    max_health = 5.0
    hittable = False
    merge_radius = 1.0
    _stakes = ("stack",)

    def __init__(self, stack: ItemStack, *, pickup_delay: int = PICKUP_DELAY) -> None:
        self.stack = stack
        self.pickup_delay = pickup_delay
        """The age, in ticks, from which it can be picked up or merged."""
        self._max_stack_size = stack.count
        self._may_have_new_neighbours = True
        self._merge_at = 0

    def on_spawn(self, entity: Entity, host: Host) -> None:
        self._max_stack_size = host.max_stack_size(self.stack.name)
        entity._columns.notice_range[entity._row] = NOTICE_RANGE

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        age = entity.age
        if age >= LIFETIME:
            entity.remove(RemovalReason.EXPIRED)
            return None
        if not self.mergeable_now(age):
            return Sleep(self.pickup_delay - age)
        player_near = entity._senses(PLAYER_NEAR)
        if player_near and (rest := offer(entity, self.stack, host)) and rest != self.stack:
            self.stack = rest
            host._report(StackChanged(entity))
        self._merge_on_the_move(entity, host, age)
        if player_near:
            return Sleep(PICKUP_RETRY_TICKS)
        if self._may_have_new_neighbours:
            return Sleep(self._merge_at - age, Signal.PLAYER_NEAR)
        return Sleep(LIFETIME - age, Signal.PLAYER_NEAR | Signal.MOVING)

    def stack_room(self) -> int:
        return max(0, self._max_stack_size - self.stack.count)

    def mergeable_now(self, age: int) -> bool:
        return age >= self.pickup_delay

    def add_count(self, count: int) -> None:
        self.stack = self.stack.with_count(self.stack.count + count)

    def save_state(self) -> Mapping[str, Any]:
        return {"item": self.stack, "pickup_delay": self.pickup_delay}

    def load_state(self, state: Mapping[str, Any]) -> None:
        self.stack = state["item"]
        self.pickup_delay = int(state.get("pickup_delay", 0))

    def _merge_on_the_move(self, entity: Entity, host: Host, age: int) -> None:
        # An item at rest never searches: whatever comes to lie near it does.
        moving = entity._senses(MOVING)
        self._may_have_new_neighbours |= moving
        if self._may_have_new_neighbours and age >= self._merge_at and entity.alive:
            self._may_have_new_neighbours, self._merge_at = moving, age + _MERGE_RETRY_TICKS
            host.entities.merge(entity)


def offer(entity: Entity, stack: ItemStack, host: Host) -> ItemStack | None:
    """Let the players in reach take what it holds. Returns the rest; with none, it is removed."""
    reach = entity.box.grown(*PICKUP_REACH)
    near = host.entities.actors_near(entity.position, NOTICE_RANGE, "player")
    for player in cast("list[PlayerActor]", near):
        if not reach.intersects(player.box):
            continue
        event = ItemPickup(player=player, entity=entity, stack=stack)
        if not host.events.publish(event) or entity.removed:
            continue
        rest = stack.minus(host.collect_item(player, stack))
        if rest is None:
            host._report(Collected(entity, player))
            entity.remove(RemovalReason.COLLECTED)
            return None
        stack = rest
    return stack
