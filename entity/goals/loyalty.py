"""Goals of animals that have an owner, or might have."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import ATTACKER_MEMORY_TICKS, Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.components.taming import TAMED, is_told_to_sit
from wildrock.entity.goals.herding import nearest_holder
from wildrock.entity.goals.hooks import check_span
from wildrock.entity.goals.targeting import NearestAttackableTarget, TargetGoal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch

_CHECK_TICKS = 10
_ALARM_DISTANCE = 12.0
"""A pet that is told to sit still gets up for an owner who is attacked this near."""


def _owner_to_join(mob: Mob) -> Actor | None:
    owner = mob.owner
    return owner if owner is not None and owner.alive and not is_told_to_sit(mob) else None


@dataclass(kw_only=True)
class FollowOwner(Goal):
    """Go after its owner, through water too, and teleport to them when left far behind."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.OWNER_FAR
    speed_multiplier: float = 1.0
    start_distance: float = 10.0
    stop_distance: float = 2.0
    teleport_distance: float = 12.0
    can_teleport: bool = True

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.OWNER_FAR, self.start_distance),)

    def can_start(self, mob: Mob) -> bool:
        owner = _owner_to_join(mob)
        if owner is None:
            return False
        self._owner = owner
        return mob.distance_to(owner) > self.start_distance

    def start(self, mob: Mob) -> None:
        self._avoided_water, mob.navigator.avoid_water = mob.navigator.avoid_water, False
        mob.look_control.look_at(self._owner)

    def can_continue(self, mob: Mob) -> bool:
        owner = self._owner
        return _owner_to_join(mob) is owner and mob.distance_to(owner) > self.stop_distance

    def tick(self, mob: Mob) -> Sleep:
        owner = self._owner
        left_behind = self.can_teleport and mob.distance_to(owner) > self.teleport_distance
        if left_behind and (spot := mob.senses.spot_beside(owner)) is not None:
            mob.navigator.stop()
            mob.teleport(spot)
        if not mob.navigator.travelling:
            mob.navigator.follow(owner, self.speed_multiplier, within=self.stop_distance * 0.75)
        return Sleep(_CHECK_TICKS)

    def stop(self, mob: Mob) -> None:
        mob.navigator.avoid_water = self._avoided_water


@dataclass(kw_only=True)
class TeleportToOwner(Goal):
    """Break off a fight or a flight that has taken it far from its owner, and teleport back.

    It belongs first among the `target_goals`, so that it takes the target away.
    """

    controls = Control.TARGET | Control.MOVE
    wakes_on = Signal.HAS_TARGET | Signal.HURT
    owner_distance: float = 24.0
    interval: float = 20

    def can_start(self, mob: Mob) -> bool:
        owner = _owner_to_join(mob)
        if owner is None or mob.distance_to(owner) <= self.owner_distance:
            return False
        self._spot = mob.senses.spot_beside(owner)
        return self._spot is not None

    def start(self, mob: Mob) -> None:
        assert self._spot is not None
        mob.teleport(self._spot)

    def can_continue(self, mob: Mob) -> bool:
        return False


@dataclass(kw_only=True)
class Beg(Goal):
    """Cock its head at a player who holds something that it wants."""

    controls = Control.LOOK
    wakes_on = Signal.LURE_NEAR
    items: Collection[str] = ()
    look_distance: float = 8.0
    look_time: tuple[int, int] = (40, 80)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = as_names(self.items)
        check_span("look_time", self.look_time)

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.LURE_NEAR, self.look_distance, self.items),)

    def can_start(self, mob: Mob) -> bool:
        player = nearest_holder(mob, self.items, self.look_distance)
        if player is not None:
            self._player = player
        return player is not None

    def start(self, mob: Mob) -> None:
        self._bored_at = mob.now + mob.random.randint(*self.look_time)
        mob.persistent = True
        mob.set_flag(Flag.INTERESTED)
        mob.look_control.look_at(self._player)

    def can_continue(self, mob: Mob) -> bool:
        player = self._player
        near = player.alive and mob.distance_to(player) <= self.look_distance
        return near and player.holds(*self.items) and mob.now < self._bored_at

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(min(_CHECK_TICKS, self._bored_at - mob.now))

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.INTERESTED, False)


@dataclass(kw_only=True)
class _TakeOwnersSide(TargetGoal):
    wakes_on = Signal.OWNER_FIGHTING
    excluded_families: Collection[str] = ("creeper", "ghast")

    _answered_blow_at = -1

    @abstractmethod
    def _last_blow(self, mob: Mob, owner: Actor) -> tuple[Actor | None, int | None]:
        """The other party to it, and its tick."""

    def find_target(self, mob: Mob) -> Actor | None:
        owner = mob.owner
        foe, tick = (None, None) if owner is None else self._last_blow(mob, owner)
        if foe is None or tick is None:
            return None
        self._blow_at = tick
        fresh = tick != self._answered_blow_at and mob.now - tick < ATTACKER_MEMORY_TICKS
        return foe if fresh and mob.distance_to(foe) <= mob.follow_range else None

    def start(self, mob: Mob) -> None:
        self._answered_blow_at = self._blow_at
        super().start(mob)


@dataclass(kw_only=True)
class OwnerHurtByTarget(_TakeOwnersSide):
    """Turn on whoever hurts its owner."""

    def _last_blow(self, mob: Mob, owner: Actor) -> tuple[Actor | None, int | None]:
        stays = is_told_to_sit(mob) and mob.distance_to(owner) > _ALARM_DISTANCE
        return None if stays else owner.attacker, owner.hurt_at


@dataclass(kw_only=True)
class OwnerHurtTarget(_TakeOwnersSide):
    """Join in against whomever its owner hurts, unless it is told to sit."""

    def _last_blow(self, mob: Mob, owner: Actor) -> tuple[Actor | None, int | None]:
        return None if is_told_to_sit(mob) else owner.last_victim, owner.struck_at


@dataclass(kw_only=True)
class NonTameRandomTarget(NearestAttackableTarget):
    """Now and then, hunt the nearest actor of some families, for as long as it is not tamed."""

    interval: float = 200

    def find_target(self, mob: Mob) -> Actor | None:
        return None if TAMED in mob.states else super().find_target(mob)

    def can_continue(self, mob: Mob) -> bool:
        return TAMED not in mob.states and super().can_continue(mob)
