"""Picking things up, and putting them on."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.reports import Collected, StackChanged
from wildrock.entity.behaviours.item import ItemBehaviour
from wildrock.entity.components.belongings import Pocket, Shareables
from wildrock.entity.entity import Entity
from wildrock.entity.equipment import Slot
from wildrock.entity.events import RemovalReason
from wildrock.entity.goals.hooks import Hook, still_has
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world.items import ItemStack

_WORN_ON = {
    "helmet": Slot.HEAD, "head": Slot.HEAD, "skull": Slot.HEAD, "chestplate": Slot.CHEST,
    "leggings": Slot.LEGS, "boots": Slot.FEET,
}  # fmt: skip
_CHECK_TICKS = 5
_ARMS_REACH = 1.0
_RETRY_TICKS = 100
_LOOTERS_PER_DIFFICULTY = 0.55 / 3
_SHARES = 1000
_SCRAMBLER = 7919
"""A prime, so that ids in a row fall far apart among the shares."""


def slot_for(stack: ItemStack) -> Slot:
    if stack.name == "minecraft:carved_pumpkin":
        return Slot.HEAD
    return _WORN_ON.get(stack.name.rpartition("_")[2], Slot.HAND)


def _put_on(mob: Mob, slot: Slot, stack: ItemStack) -> None:
    """What it had there is dropped as often as its death would drop it."""
    old, chance = mob.equipment[slot], mob.equipment.drop_chance(slot)
    mob.equipment.put(slot, stack, drop_chance=1)
    if old and mob.random.random() < chance:
        mob.host.entities.drop_item(old, mob.position)


@dataclass(kw_only=True)
class PickupItems(Goal):
    """Fetch a dropped item that it wants more than what it has, unless `mobgriefing` is off.

    It takes one, into its hand, or into its Pocket if it has the goal EquipItem.
    """

    controls = Control.MOVE
    wakes_on = Signal.FRIEND_NEAR
    interval: float = 20
    speed_multiplier: float = 1.0
    max_dist: float = 3.0
    search_height: float | None = None
    goal_radius: float = 0.5
    can_pickup_any_item: bool = False
    """False takes only what its Shareables list, if it has any."""
    where: Callable[[Mob, ItemStack], bool] | None = None
    pickup_based_on_chance: bool = False
    """Whether only some of its kind ever do it: 55% on hard, and fewer on easier."""
    stop_if_holding_item: bool = False
    """Whether it keeps what it has, even when it finds better."""
    cooldown_after_being_attacked: int = 0
    on_start: Hook | None = None
    on_end: Hook | None = None

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.FRIEND_NEAR, self.max_dist, ("item",)),)

    def can_start(self, mob: Mob) -> bool:
        if not self._is_willing(mob):
            return False
        item = mob.senses.nearest(self.max_dist, "item", lambda each: self._covets(mob, each))
        if isinstance(item, Entity):
            self._item = item
        return item is not None

    def start(self, mob: Mob) -> None:
        self._is_done, self.cooldown = False, 0
        mob.navigator.move_to(self._item.position, self.speed_multiplier, within=self.goal_radius)
        if self.on_start:
            self.on_start(mob)

    def can_continue(self, mob: Mob) -> bool:
        return not self._is_done and self._is_willing(mob) and self._covets(mob, self._item)

    def tick(self, mob: Mob) -> Sleep | None:
        reach = self.goal_radius + _ARMS_REACH
        if mob.distance_to(self._item) <= reach and mob.senses.can_see(self._item):
            self._take(mob)
        elif mob.navigator.travelling:
            return Sleep(_CHECK_TICKS, Signal.PATH_ENDED)
        elif mob.navigator.gave_up:
            self.cooldown = _RETRY_TICKS
        self._is_done = True
        return None

    def stop(self, mob: Mob) -> None:
        if self.on_end and still_has(mob, self):
            self.on_end(mob)

    def _is_willing(self, mob: Mob) -> bool:
        if mob.hurt_at is not None and mob.now - mob.hurt_at < self.cooldown_after_being_attacked:
            return False
        # Its lot comes from its id, and so outlasts a restart without being saved.
        lot = mob.unique_id * _SCRAMBLER % _SHARES / _SHARES
        if self.pickup_based_on_chance and lot >= _LOOTERS_PER_DIFFICULTY * mob.host.difficulty:
            return False
        return mob.host.rules.mob_griefing and not mob.senses.holds(Signal.CARRYING)

    def _covets(self, mob: Mob, item: Actor) -> bool:
        if not (item.alive and isinstance(item, Entity)):
            return False
        dropped = item.behaviour
        if not isinstance(dropped, ItemBehaviour) or item.age < dropped.pickup_delay:
            return False
        height = math.inf if self.search_height is None else self.search_height
        stack = dropped.stack
        if abs(item.position.y - mob.position.y) > height:
            return False
        return (self.where is None or self.where(mob, stack)) and self._is_better(mob, stack)

    def _is_better(self, mob: Mob, stack: ItemStack) -> bool:
        tastes = mob.get(Shareables)
        held = mob.equipment[slot_for(stack) if _pocket_of(mob) else Slot.HAND]
        if held is None:
            return self.can_pickup_any_item or tastes is None or tastes.rank(stack) < math.inf
        if tastes is None or self.stop_if_holding_item:
            return False
        return tastes.rank(stack) < tastes.rank(held)

    def _take(self, mob: Mob) -> None:
        item, dropped = self._item, self._item.behaviour
        assert isinstance(dropped, ItemBehaviour)
        one = dropped.stack.with_count(1)
        if rest := dropped.stack.minus(1):
            dropped.stack = rest
            mob.host._report(StackChanged(item))
        else:
            mob.host._report(Collected(item, mob))
            item.remove(RemovalReason.COLLECTED)
        mob.persistent = True
        if pocket := _pocket_of(mob):
            pocket.swap(mob, one)
        else:
            _put_on(mob, Slot.HAND, one)


def _pocket_of(mob: Mob) -> Pocket | None:
    return mob.get(Pocket) if mob.goals.find(EquipItem) else None


@dataclass(kw_only=True)
class EquipItem(Goal):
    """Wear or wield what is in its Pocket."""

    wakes_on = Signal.CARRYING

    def can_start(self, mob: Mob) -> bool:
        return mob.senses.holds(Signal.CARRYING)

    def start(self, mob: Mob) -> None:
        if (pocket := mob.get(Pocket)) and (stack := pocket.swap(mob, None)):
            _put_on(mob, slot_for(stack), stack)
