"""Being led on a lead."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from nbtlib import Compound, Long

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.selector import GoalHandle
from wildrock.entity.appearance.metadata import Data, Flag
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Sleep
from wildrock.world.items import ItemStack

_LEAD = ItemStack("minecraft:lead")
_NOBODY = -1
_CHECK_TICKS = 4
_FOLLOWING_PRIORITY = 1.5
"""After floating and panic, and before whatever else an animal wants."""
_TUG, _LIFT = 0.4, 0.1


class _FollowHolder(Goal):
    controls = Control.MOVE

    def __init__(self, holder: Actor, slack: float) -> None:
        self._holder, self._slack = holder, slack

    def can_start(self, mob: Mob) -> bool:
        return mob.distance_to(self._holder) > self._slack

    def start(self, mob: Mob) -> None:
        mob.navigator.follow(self._holder, within=self._slack / 2)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling and mob.distance_to(self._holder) > self._slack * 0.75

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(_CHECK_TICKS)


@dataclass(kw_only=True)
class Leashable(Component):
    """Follow a player who has put it on a lead. The lead drops if they leave or go too far."""

    soft_distance: float = 4.0
    """Beyond this it walks after them."""
    hard_distance: float = 6.0
    """Beyond this it is dragged."""
    max_distance: float = 10.0
    can_be_stolen: bool = False
    on_leash: Callable[[Mob], object] | None = None
    on_unleash: Callable[[Mob], object] | None = None

    _holder_id = _NOBODY
    _stakes = ("_holder_id",)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._following: GoalHandle | None = None

    @property
    def is_leashed(self) -> bool:
        return self._holder_id != _NOBODY

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        if self._holder_id == player.unique_id:
            return "action.interact.unleash"
        is_free = self.can_be_stolen or not self.is_leashed
        return "action.interact.leash" if is_free and player.holds(_LEAD.name) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        if self._holder_id == player.unique_id:
            self._let_go(mob)
            return True
        self._untie(mob)
        player.consume_held()
        self._holder_id, mob.persistent = player.unique_id, True
        self.start(mob)
        if self.on_leash:
            self.on_leash(mob)
        return True

    def start(self, mob: Mob) -> None:
        if not self.is_leashed:
            return
        if holder := mob.host.entities.by_unique_id(self._holder_id):
            following = _FollowHolder(holder, self.soft_distance)
            self._following = mob.goals.add(_FOLLOWING_PRIORITY, following)
            mob.set_flag(Flag.LEASHED)
            mob.set_data(Data.LEASH_HOLDER, holder)
        self.set_timer(mob, _CHECK_TICKS)

    def on_timer(self, mob: Mob) -> None:
        holder = mob.host.entities.by_unique_id(self._holder_id) if self._following else None
        if holder is None or not holder.alive or mob.distance_to(holder) > self.max_distance:
            self._let_go(mob)
            return
        if mob.distance_to(holder) > self.hard_distance and mob.vehicle is None:
            mob.impulse((holder.position - mob.position).normalized() * _TUG + (0.0, _LIFT, 0.0))
        self.set_timer(mob, _CHECK_TICKS)

    def on_death(self, mob: Mob, damage: Damage) -> list[ItemStack]:
        was_leashed, self._holder_id = self.is_leashed, _NOBODY
        return [_LEAD] if was_leashed else []

    def stop(self, mob: Mob) -> None:
        if mob.alive:
            self._untie(mob)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        return {"LeasherID": Long(self._holder_id)}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        self._holder_id = int(record.get("LeasherID", _NOBODY))

    def _let_go(self, mob: Mob) -> None:
        if self._untie(mob) and self.on_unleash:
            self.on_unleash(mob)

    def _untie(self, mob: Mob) -> bool:
        if not self.is_leashed:
            return False
        if self._following:
            mob.goals.remove(self._following)
        self._holder_id, self._following = _NOBODY, None
        self.cancel_timer()
        mob.set_flag(Flag.LEASHED, False)
        mob.set_data(Data.LEASH_HOLDER, None)
        mob.host.entities.drop_item(_LEAD, mob.position)
        return True
