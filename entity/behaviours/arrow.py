"""Arrows. One from a player's bow hurts by its speed, and can be picked up again."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from nbtlib import Compound

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.looks import Flag, Looks
from wildrock.entity.behaviours.item import NOTICE_RANGE, PICKUP_RETRY_TICKS, offer
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.potions import effects_of
from wildrock.entity.entity import Entity
from wildrock.entity.kernels.body import PLAYER_NEAR
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Physics
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_ARROWS_TO_A_POTION = 8


def poison_with(potion: int, victim: Actor, archer: Actor | None) -> None:
    """Give the effects of a tipped arrow."""
    for effect in effects_of(potion):
        victim.add_effect(replace(effect, ticks=effect.ticks // _ARROWS_TO_A_POTION), source=archer)


@dataclass(kw_only=True, eq=False)
class ArrowBehaviour(ProjectileBehaviour):
    identifier: str = "minecraft:arrow"
    damage: float = 2.0
    sticks: bool = True
    physics: Physics = Physics(gravity=0.05, drag=0.01)
    hit_sound: str | None = "random.bowhit"
    by_speed: bool = False
    """Whether `damage` is for each block a tick of its speed."""
    critical: bool = False
    item: ItemStack | None = None
    """What whoever finds it gets. Such an arrow is someone's property, so it is saved."""
    potion: int | None = None
    """What it is tipped with."""
    _landed: bool = field(default=False, init=False)
    _stakes = ("item", "_landed")

    def on_spawn(self, entity: Entity, host: Host) -> None:
        super().on_spawn(entity, host)
        self.saved = self.item is not None
        entity._columns.notice_range[entity._row] = NOTICE_RANGE
        if self._landed:
            self._stick(entity)
        elif self.critical:
            entity.looks = Looks(flags=frozenset({Flag.CRITICAL}))

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        sleep = super().tick(entity, host)
        if sleep is None or self.item is None or not self._landed or entity.removed:
            return sleep
        if not entity._senses(PLAYER_NEAR):
            return Sleep(sleep.ticks, sleep.until | Signal.PLAYER_NEAR)
        offer(entity, self.item, host)
        return Sleep(PICKUP_RETRY_TICKS, sleep.until)

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        if victim is not None and self.potion is not None:
            poison_with(self.potion, victim, self.owner)

    def save_state(self) -> Mapping[str, Any]:
        return {"item": self.item, "landed": self._landed, "by_speed": self.by_speed}

    def load_state(self, state: Mapping[str, Any]) -> None:
        self.item = state.get("item")
        self._landed, self.by_speed = bool(state.get("landed")), bool(state.get("by_speed"))

    def load_game_fields(self, record: Compound) -> None:
        if self.item is None and record.get("player") and not record.get("isCreative"):
            self.item = ItemStack("minecraft:arrow", meta=int(record.get("auxValue", 0)))

    def _damage_of(self, entity: Entity) -> float:
        if not self.by_speed:
            return self.damage
        amount = math.ceil(self.damage * entity.velocity.length)
        return amount + (entity.host.random.randint(0, amount // 2 + 1) if self.critical else 0)

    def _stick(self, entity: Entity) -> None:
        super()._stick(entity)
        self._landed, self.critical = True, False
        entity.looks = Looks()
