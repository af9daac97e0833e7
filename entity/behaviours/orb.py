"""Experience orbs: they drift towards players, join up, and expire."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from nbtlib import Compound, Int

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.reports import Collected
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.entity import Entity
from wildrock.entity.events import RemovalReason
from wildrock.entity.kernels.body import PLAYER_NEAR
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Dimensions, Physics

if TYPE_CHECKING:
    from wildrock.entity.host import Host

LIFETIME = 6000
PULL_RANGE = 8.0
MAX_VALUE = 2**31 - 1

_SIZES = (2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1)
_MOST_ORBS = 32
_PULL = 0.2
_PICKUP_DELAY = 10
_PICKUP_REACH = 0.5
_MERGE_RADIUS = 1.0
_MERGE_TICKS = 20
_MERGE_UNTIL = 200
"""By this age it has settled. Newer orbs still find it."""


def split_into_orbs(amount: int) -> Iterator[int]:
    """The game's sizes, largest first. However great the amount, the orbs are few."""
    for _ in range(_MOST_ORBS - 1):
        if amount <= 0:
            return
        size = next(size for size in _SIZES if size <= amount)
        amount -= size
        yield size
    if amount:
        yield min(amount, MAX_VALUE)


class OrbBehaviour(Behaviour):
    identifier = "minecraft:xp_orb"
    families = frozenset({"xp_orb"})
    dimensions = Dimensions(width=0.25, height=0.25, step_height=0.0)
    physics = Physics(gravity=0.04, drag=0.02)
    max_health = 5.0
    hittable = False
    _stakes = ("value",)

    def __init__(self, value: int = 1) -> None:
        self.value = value
        self._merge_at = _PICKUP_DELAY

    def on_spawn(self, entity: Entity, host: Host) -> None:
        entity._columns.notice_range[entity._row] = PULL_RANGE
        entity.looks = Looks(value=self.value)

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        age = entity.age
        if age >= LIFETIME:
            entity.remove(RemovalReason.EXPIRED)
            return None
        if age < _PICKUP_DELAY:
            return Sleep(_PICKUP_DELAY - age)
        if self._merge_at <= age < _MERGE_UNTIL:
            self._merge_at = age + _MERGE_TICKS
            self._absorb_neighbours(entity, host)
        if not entity._senses(PLAYER_NEAR):
            wake_at = self._merge_at if age < self._merge_at < _MERGE_UNTIL else LIFETIME
            return Sleep(wake_at - age, Signal.PLAYER_NEAR)
        player = host.entities.nearest_player(entity.position, PULL_RANGE)
        if player is None:
            return Sleep(_MERGE_TICKS)  # Only the dead or a spectator are near.
        self._approach(entity, player, host)
        return None

    def game_fields(self) -> Mapping[str, Any]:
        return {"experience value": Int(self.value)}

    def load_game_fields(self, record: Compound) -> None:
        self.value = max(1, int(record.get("experience value", 1)))

    def _absorb_neighbours(self, entity: Entity, host: Host) -> None:
        for other in host.entities.actors_near(entity.position, _MERGE_RADIUS, self.families):
            if not (isinstance(other, Entity) and isinstance(other.behaviour, OrbBehaviour)):
                continue
            if other is not entity and self.value + other.behaviour.value <= MAX_VALUE:
                self.value += other.behaviour.value
                other.remove(RemovalReason.MERGED)
        entity.looks = Looks(value=self.value)

    def _approach(self, entity: Entity, player: Actor, host: Host) -> None:
        if player.box.distance_to(entity.position) <= _PICKUP_REACH:
            if host._collect_experience(player, self.value):
                host._report(Collected(entity, player))
                entity.remove(RemovalReason.COLLECTED)
            return
        offset = player.position + (0.0, player.dimensions.height / 2, 0.0) - entity.position
        pull = offset.normalized() * (_PULL * (1 - offset.length / PULL_RANGE) ** 2)
        # Not `impulse`, which would tell every viewer each tick what the moves tell them anyway.
        columns, row = entity._columns, entity._row
        columns.vx[row], columns.vy[row], columns.vz[row] = entity.velocity + pull
