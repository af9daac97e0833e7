"""Keeping up with others: a companion, a caravan, a mount, or whomever its rider is after."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.components.riding import Rideable
from wildrock.entity.goals.hooks import ActorTest, postpone
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world.items import full_name

_CHECK_AGAIN = Sleep(10)
_CARAVAN_GAP, _CARAVAN_SEARCH, _CARAVAN_LOST = 2.0, 9.0, 26.0
_ARM_LENGTH = 0.8
_MOUNTING_CHECK_TICKS = 4


@dataclass(kw_only=True)
class FollowMob(Goal):
    """Tag along with an actor that is near: by default, a mob of another kind."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.FRIEND_NEAR
    interval: float = 30
    speed_multiplier: float = 1.0
    families: Collection[str] = ("mob",)
    """With none it considers everybody, which keeps it awake."""
    where: ActorTest | None = None
    preferred_actor_type: str | None = None
    search_range: float = 16.0
    stop_distance: float = 2.0
    use_home_position_restriction: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = as_names(self.families)
        if not self.families:
            self.wakes_on = Signal.NONE

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.FRIEND_NEAR, self.search_range, self.families),)

    def can_start(self, mob: Mob) -> bool:
        near = mob.senses.nearby(self.search_range, self.families)
        suitable = [actor for actor in near if actor._hittable and self._suits(mob, actor)]
        favourite = full_name(self.preferred_actor_type or "")
        if choice := [actor for actor in suitable if actor.identifier == favourite] or suitable:
            self._leader = mob.random.choice(choice)
        return bool(choice) and self.can_continue(mob)

    def start(self, mob: Mob) -> None:
        mob.navigator.follow(self._leader, self.speed_multiplier, within=self.stop_distance * 0.75)
        mob.look_control.look_at(self._leader)

    def can_continue(self, mob: Mob) -> bool:
        lagging = self.stop_distance < mob.distance_to(self._leader) <= self.search_range
        return lagging and self._leader.alive and self._suits(mob, self._leader)

    def tick(self, mob: Mob) -> Sleep:
        if not mob.navigator.travelling:
            self.start(mob)
        return _CHECK_AGAIN

    def _suits(self, mob: Mob, actor: Actor) -> bool:
        if self.use_home_position_restriction and not mob.within_home(actor.position):
            return False
        return self.where(mob, actor) if self.where else actor.identifier != mob.identifier


@dataclass(kw_only=True)
class FollowCaravan(Goal):
    """Fall in behind a mob that is on a lead, or behind the last of those that follow one."""

    controls = Control.MOVE
    interval: float = 60
    speed_multiplier: float = 1.0
    entity_count: int = 10
    """The longest caravan, with its leader."""
    where: ActorTest | None = None
    """Whom it will follow. By default, its own kind."""

    def can_start(self, mob: Mob) -> bool:
        if _is_led(mob):
            return False
        near = [each for each in mob.senses.nearby(_CARAVAN_SEARCH) if isinstance(each, Mob)]
        followed = set(map(_ahead_of, near))
        for other in near:
            if other in followed or not 0 < _place_in_line(other) < self.entity_count:
                continue
            if self.where(mob, other) if self.where else other.identifier == mob.identifier:
                self._ahead = other
                return True
        return False

    def can_continue(self, mob: Mob) -> bool:
        is_near = self._ahead.alive and mob.distance_to(self._ahead) <= _CARAVAN_LOST
        return is_near and not _is_led(mob) and _place_in_line(self._ahead) > 0

    def tick(self, mob: Mob) -> Sleep:
        if not mob.navigator.travelling:
            mob.navigator.follow(self._ahead, self.speed_multiplier, within=_CARAVAN_GAP)
        return _CHECK_AGAIN


def _is_led(mob: Mob) -> bool:
    return Flag.LEASHED in mob.looks.flags


def _ahead_of(mob: Mob) -> Mob | None:
    return next((g._ahead for g in mob.goals.running if isinstance(g, FollowCaravan)), None)


def _place_in_line(mob: Mob) -> int:
    """1 for the one on the lead, and 0 for one that is in no caravan."""
    line = [mob]
    while not _is_led(line[-1]):
        if (ahead := _ahead_of(line[-1])) is None or ahead in line:
            return 0
        line.append(ahead)
    return len(line)


@dataclass(kw_only=True)
class FindMount(Goal):
    """Go to the nearest mob that would carry it, and climb on."""

    controls = Control.MOVE
    interval: float = 30
    within_radius: float = 16.0
    mount_distance: float | None = None
    """By default, an arm's length."""
    start_delay: int = 0
    target_needed: bool = False
    avoid_water: bool = False
    max_failed_attempts: int = 20
    """After so many searches or chases in vain, it gives up until it is next loaded."""

    _failures = 0

    def can_start(self, mob: Mob) -> bool:
        if mob.vehicle or mob.riders or (self.target_needed and mob.target is None):
            return False
        if self._failures >= self.max_failed_attempts:
            postpone(mob, self, 2**30)
            return False
        mount = mob.senses.nearest(self.within_radius, where=lambda each: self._bears(mob, each))
        if isinstance(mount, Mob):
            self._mount = mount
        self._failures += 1
        return mount is not None

    def start(self, mob: Mob) -> None:
        self._set_out_at: int | None = mob.now + self.start_delay
        self._avoided_water = mob.navigator.avoid_water
        mob.navigator.avoid_water |= self.avoid_water

    def can_continue(self, mob: Mob) -> bool:
        is_lost = self._set_out_at is None and not mob.navigator.travelling
        return mob.vehicle is None and not is_lost and self._bears(mob, self._mount)

    def tick(self, mob: Mob) -> Sleep:
        mount, reach = self._mount, self.mount_distance
        if reach is None:
            reach = (mob.dimensions.width + mount.dimensions.width) / 2 + _ARM_LENGTH
        if self._set_out_at is not None:
            if mob.now < self._set_out_at:
                return Sleep(self._set_out_at - mob.now)
            self._set_out_at = None
            mob.navigator.follow(mount, within=reach / 2)
        if mob.distance_to(mount) <= reach and (seats := mount.get(Rideable)):
            self._failures *= not seats.seat(mount, mob)
        return Sleep(_MOUNTING_CHECK_TICKS)

    def stop(self, mob: Mob) -> None:
        mob.navigator.avoid_water = self._avoided_water

    def _bears(self, mob: Mob, actor: Actor) -> bool:
        if not (isinstance(actor, Mob) and actor.alive) or (self.avoid_water and actor.in_water):
            return False
        seats = actor.get(Rideable)
        return seats is not None and actor.vehicle is None and seats.accepts(actor, mob)


@dataclass(kw_only=True)
class MountPathing(Goal):
    """Carry the mob that rides it to that rider's target."""

    controls = Control.MOVE
    wakes_on = Signal.HAS_RIDER
    interval: float = 10
    speed_multiplier: float = 1.0
    target_dist: float = 0.0
    track_target: bool = True
    """False goes to where the target stood, and only then looks again."""

    def can_start(self, mob: Mob) -> bool:
        self._quarry = _riders_target(mob)
        return self._quarry is not None

    def can_continue(self, mob: Mob) -> bool:
        return _riders_target(mob) is self._quarry

    def tick(self, mob: Mob) -> Sleep:
        quarry = self._quarry
        assert quarry is not None
        gap = max(self.target_dist, (mob.dimensions.width + quarry.dimensions.width) / 2)
        if mob.navigator.travelling:
            pass
        elif self.track_target:
            mob.navigator.follow(quarry, self.speed_multiplier, within=gap)
        else:
            mob.navigator.move_to(quarry.position, self.speed_multiplier, within=gap)
        return _CHECK_AGAIN


def _riders_target(mob: Mob) -> Actor | None:
    rider = next(iter(mob.riders), None)
    return rider.target if isinstance(rider, Mob) else None
