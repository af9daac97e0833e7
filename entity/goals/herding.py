"""Goals that draw an animal to food, to a mate and to its mother."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.kin import kin_near
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.components.breeding import Breedable
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal, Sleep, Watch

_CHECK_AGAIN = Sleep(10)
_WATCH_WARILY = Sleep(4)
_POLITE_DISTANCE = 2.5
_WARY_DISTANCE = 6.0
_ALARMING_SPEED = 0.1
"""Blocks a tick: more than sneaking, less than walking."""
_MATING_DISTANCE = 3.0


def nearest_holder(mob: Mob, items: Collection[str], radius: float) -> PlayerActor | None:
    """The nearest player who holds one of these items."""
    players = (
        each for each in mob.senses.nearby(radius, "player") if isinstance(each, PlayerActor)
    )
    return next((player for player in players if player.holds(*items)), None)


@dataclass(kw_only=True)
class Tempt(Goal):
    """Follow a player who holds its food, even into water."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.LURE_NEAR
    items: Collection[str] = ()
    speed_multiplier: float = 1.0
    within_radius: float = 10.0
    can_get_scared: bool = False
    """Whether it gives up when the player, within 6 blocks, moves faster than a sneak."""
    cooldown: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = as_names(self.items)

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.LURE_NEAR, self.within_radius, self.items),)

    def can_start(self, mob: Mob) -> bool:
        player = nearest_holder(mob, self.items, self.within_radius)
        if player is not None:
            self._player = player
        return player is not None

    def start(self, mob: Mob) -> None:
        self._last_seen = (mob.now, self._player.position)
        self._avoided_water, mob.navigator.avoid_water = mob.navigator.avoid_water, False
        mob.persistent = True
        mob.set_flag(Flag.TEMPTED)
        mob.look_control.look_at(self._player)

    def can_continue(self, mob: Mob) -> bool:
        player, distance = self._player, mob.distance_to(self._player)
        if self.can_get_scared and distance < _WARY_DISTANCE:
            then, where = self._last_seen
            if player.distance_to(where) > _ALARMING_SPEED * (mob.now - then):
                return False
        return player.alive and player.holds(*self.items) and distance <= self.within_radius

    def tick(self, mob: Mob) -> Sleep:
        self._last_seen = (mob.now, self._player.position)
        if not mob.navigator.travelling:
            mob.navigator.follow(self._player, self.speed_multiplier, within=_POLITE_DISTANCE)
        return _WATCH_WARILY if self.can_get_scared else _CHECK_AGAIN

    def stop(self, mob: Mob) -> None:
        mob.navigator.avoid_water = self._avoided_water
        mob.set_flag(Flag.TEMPTED, False)


@dataclass(kw_only=True)
class Breed(Goal):
    """While in love, court another of its kind that is too, and have a baby. Needs Breedable."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.IN_LOVE
    speed_multiplier: float = 1.0
    within_radius: float = 8.0
    courtship_time: int = 60
    interval: float = 6

    def can_start(self, mob: Mob) -> bool:
        if _can_mate(mob):
            for other in filter(_can_mate, kin_near(mob, self.within_radius)):
                self._partner = other
                return True
        return False

    def start(self, mob: Mob) -> None:
        self._due = mob.now + self.courtship_time
        gap = (mob.dimensions.width + self._partner.dimensions.width) / 2 + 0.2
        mob.navigator.follow(self._partner, self.speed_multiplier, within=gap)
        mob.look_control.look_at(self._partner)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now <= self._due and _can_mate(mob) and _can_mate(self._partner)

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.now < self._due:
            return Sleep(min(_CHECK_AGAIN.ticks, self._due - mob.now))
        breedable = mob.get(Breedable)
        if breedable is not None and mob.distance_to(self._partner) < _MATING_DISTANCE:
            breedable.mate(mob, self._partner)
        return None


def _can_mate(mob: Mob) -> bool:
    breedable = mob.get(Breedable)
    return breedable is not None and breedable.can_mate(mob)


@dataclass(kw_only=True)
class FollowParent(Goal):
    """As a baby, keep up with its mother, or without her with the nearest adult of its kind."""

    controls = Control.MOVE
    speed_multiplier: float = 1.0
    within_radius: float = 8.0
    """How far it looks for an adult other than its mother."""
    stop_distance: float = 3.0
    give_up_distance: float = 16.0
    interval: float = 30

    def can_start(self, mob: Mob) -> bool:
        parent = self._find_parent(mob) if mob.is_baby else None
        if parent is None:
            return False
        self._parent = parent
        return mob.distance_to(parent) > self.stop_distance

    def start(self, mob: Mob) -> None:
        mob.navigator.follow(self._parent, self.speed_multiplier, within=self.stop_distance / 2)

    def can_continue(self, mob: Mob) -> bool:
        lagging = self.stop_distance < mob.distance_to(self._parent) <= self.give_up_distance
        return lagging and mob.is_baby and mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        return _CHECK_AGAIN

    def _find_parent(self, mob: Mob) -> Actor | None:
        mother = mob.host.entities.by_unique_id(mob.parent_ids[0]) if mob.parent_ids else None
        if mother is not None and mother.alive and mob.distance_to(mother) <= self.give_up_distance:
            return mother
        return next((kin for kin in kin_near(mob, self.within_radius) if not kin.is_baby), None)
