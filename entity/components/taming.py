"""Winning an animal over, and looking after it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from nbtlib import Byte, Compound

from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.events import EntityTame
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal

TAMED = "tamed"
"""The state that `tame` puts a mob in."""
TRUSTING = "trusting"


def tame(mob: Mob, player: PlayerActor) -> bool:
    """Make it the player's. Its type needs a state "tamed". False if a handler cancels."""
    return win_over(mob, player, lambda: mob.enter(TAMED))


def win_over(mob: Mob, player: PlayerActor, become_tame: Callable[[], object]) -> bool:
    if not mob.host.events.publish(EntityTame(mob=mob, player=player)):
        return False
    become_tame()
    mob.owner_id, mob.persistent, mob.target = player.unique_id, True, None
    mob.animate(Animation.TAMING_SUCCEEDED)
    return True


def feed(mob: Mob, player: PlayerActor) -> None:
    """Have it eat what the player holds. An animal that has been fed never despawns."""
    if player.held is not None:
        mob.animate(Animation.FEED, player.held.with_count(1))
    mob.make_sound("eat")
    mob.persistent = True
    player.consume_held()


def is_told_to_sit(mob: Mob) -> bool:
    return mob.senses.holds(Signal.ORDERED_TO_SIT)


@dataclass(kw_only=True)
class Tameable(Component):
    """Be tamed with food, and then sit. It belongs in a state that "tamed" replaces."""

    tame_items: Collection[str] = ()
    probability: float = 1 / 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tame_items = as_names(self.tame_items)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.tame" if player.holds(*self.tame_items) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        self._feed(mob, player)
        if not (mob.random.random() < self.probability and self._tame(mob, player)):
            mob.animate(Animation.TAMING_FAILED)
        elif (sittable := mob.get(Sittable)) is not None:
            sittable.order(mob, sit=True)
        return True

    def _feed(self, mob: Mob, player: PlayerActor) -> None:
        feed(mob, player)

    def _tame(self, mob: Mob, player: PlayerActor) -> bool:
        return tame(mob, player)


@dataclass(kw_only=True)
class Trusting(Component):
    """Be coaxed with food into the state "trusting", which gives it no owner."""

    trust_items: Collection[str] = ()
    probability: float = 1 / 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.trust_items = as_names(self.trust_items)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.feed" if player.holds(*self.trust_items) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        feed(mob, player)
        won = mob.random.random() < self.probability
        if won:
            self._trust(mob, player)
        mob.animate(Animation.TAMING_SUCCEEDED if won else Animation.TAMING_FAILED)
        return True

    def _trust(self, mob: Mob, player: PlayerActor) -> None:
        mob.enter(TRUSTING)


@dataclass(kw_only=True)
class Healable(Component):
    """Regain health from food."""

    items: Mapping[str, float] = field(default_factory=dict)
    """How much each heals."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(amount > 0 for amount in self.items.values()):
            raise ValueError(f"each of a Healable's items must heal more than 0: {self.items}")
        self.items = MappingProxyType(dict(self.items))  # Which every mob then shares.

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        hungry = mob.health < mob.max_health and player.holds(*self.items)
        return "action.interact.feed" if hungry else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        mob.heal(next(amount for item, amount in self.items.items() if player.holds(item)))
        feed(mob, player)
        return True


@dataclass(kw_only=True)
class Sittable(Component):
    """Take its owner's orders to sit and to stand, which the goal StayWhileSitting carries out.

    It answers to any item, so it belongs last among the type's own components.
    """

    _stakes = ()

    def order(self, mob: Mob, *, sit: bool) -> None:
        mob.senses.set_signal(Signal.ORDERED_TO_SIT, sit)
        if sit:
            mob.target = None

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        if mob.owner_id != player.unique_id:
            return None
        return "action.interact.stand" if is_told_to_sit(mob) else "action.interact.sit"

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        self.order(mob, sit=not is_told_to_sit(mob))
        return True

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        self.order(mob, sit=False)

    def stop(self, mob: Mob) -> None:
        if mob.alive:
            self.order(mob, sit=False)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        return {"Sitting": Byte(is_told_to_sit(mob))}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        self.order(mob, sit=bool(record.get("Sitting")) and mob.owner_id is not None)
