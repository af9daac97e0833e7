"""Goals that draw a mob to food, to its kin and to its owner."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Control, Goal, Mob, Signal, Sleep, Watch
from wildrock.entity.goals import (
    Beg,
    Breed,
    FollowCaravan,
    FollowMob,
    FollowOwner,
    FollowParent,
    OcelotSitOnBlock,
    StayWhileSitting,
    TeleportToOwner,
    Tempt,
)
from wildrock.entity.goals.hooks import Hook, MobTest, still_has
from wildrock.entity.state import BABY
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.entity_types import read_test
from wildrock.plugins.addons.goals.reading import (
    Voice,
    condition,
    distance,
    families_of,
    goal_table,
    hook,
    item_set,
    speed,
)
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Piece

TABLE = goal_table()

_USUAL_LURE_RADIUS = 10.0
_BESIDE_OWNER = 4.0
_SETTLED = 0.25


@dataclass(kw_only=True)
class Lure(Tempt):
    """Tempt, with a pack's events and sounds. A floater goes straight, and seeks no path."""

    stop_distance: float = 1.5
    while_ridden: bool = False
    floats: bool = False
    on_start: Hook | None = None
    on_end: Hook | None = None
    voice: Voice

    _speak_at = 0

    def can_start(self, mob: Mob) -> bool:
        return self._is_free(mob) and super().can_start(mob)

    def start(self, mob: Mob) -> None:
        super().start(mob)
        if self.on_start:
            self.on_start(mob)

    def can_continue(self, mob: Mob) -> bool:
        return self._is_free(mob) and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep:
        if not (self.floats or mob.navigator.travelling):
            mob.navigator.follow(self._player, self.speed_multiplier, within=self.stop_distance)
        sleep = super().tick(mob)
        if self.floats:
            offset = self._player.eye_position - mob.position
            if (way := offset.length - self.stop_distance) > _SETTLED:
                spot = mob.position + offset.normalized() * way
                mob.move_control.move_towards(spot, self.speed_multiplier)
            else:
                mob.navigator.stop()
        self._speak_at = self.voice.speak(mob, self._speak_at)
        return sleep

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        if self.on_end and still_has(mob, self):
            self.on_end(mob)

    def _is_free(self, mob: Mob) -> bool:
        return self.while_ridden or not mob.senses.holds(Signal.HAS_RIDER)


@dataclass(kw_only=True)
class FollowOwnerWithin(FollowOwner):
    """FollowOwner, unless it cannot teleport and they are too far."""

    max_distance: float = 60.0

    def can_start(self, mob: Mob) -> bool:
        if not super().can_start(mob):
            return False
        return self.can_teleport or mob.distance_to(self._owner) <= self.max_distance


@dataclass(kw_only=True)
class TeleportToOwnerWhen(TeleportToOwner):
    """TeleportToOwner whenever a filter says so, whatever else it is doing."""

    controls = Control.NONE
    wakes_on = Signal.OWNER_FAR
    owner_distance: float = _BESIDE_OWNER
    when: MobTest | None = None

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.OWNER_FAR, self.owner_distance),)

    def can_start(self, mob: Mob) -> bool:
        return (self.when is None or self.when(mob)) and super().can_start(mob)


@TABLE("tempt", "float_tempt")
def _tempt(fields: Fields) -> Goal:
    fields.only("can_tempt_vertically", True)
    return Lure(
        floats=fields.name.endswith("float_tempt"),
        items=sorted(item_set(fields, "items")),
        speed_multiplier=speed(fields),
        within_radius=distance(fields, "within_radius", 0) or _USUAL_LURE_RADIUS,
        stop_distance=distance(fields, "stop_distance", 1.5),
        can_get_scared=fields.flag("can_get_scared"),
        while_ridden=fields.flag("can_tempt_while_ridden"),
        on_start=hook(fields, "on_tempt_start|on_start"),
        on_end=hook(fields, "on_tempt_end|on_end"),
        voice=Voice(fields, "tempt_sound"),
    )


@TABLE("beg")
def _beg(fields: Fields) -> Goal:
    return Beg(
        items=sorted(item_set(fields, "items")),
        look_distance=distance(fields, "look_distance", 8),
        look_time=fields.tick_span("look_time", (2, 4)),
    )


@TABLE("breed")
def _breed(fields: Fields) -> Goal:
    return Breed(speed_multiplier=speed(fields))


@TABLE("follow_parent")
def _follow_parent(fields: Fields) -> list[Piece]:
    return [FollowParent(speed_multiplier=speed(fields)), Part(only_while=BABY)]


@TABLE("follow_owner")
def _follow_owner(fields: Fields) -> Goal:
    fields.flag("ignore_vibration")  # Nothing makes vibrations, so there are none to heed.
    return FollowOwnerWithin(
        speed_multiplier=speed(fields),
        start_distance=distance(fields, "start_distance", 10),
        stop_distance=distance(fields, "stop_distance", 2),
        max_distance=distance(fields, "max_distance", 60),
        can_teleport=fields.flag("can_teleport", True),
    )


@TABLE("teleport_to_owner")
def _teleport_to_owner(fields: Fields) -> Goal:
    goal = TeleportToOwnerWhen(when=condition(fields))
    return goal.tuned(cooldown=fields.ticks("cooldown", 1))


@TABLE("stay_while_sitting")
def _stay_while_sitting(fields: Fields) -> Goal:
    return StayWhileSitting()


@TABLE("ocelot_sit_on_block")
def _ocelot_sit_on_block(fields: Fields) -> Goal:
    return OcelotSitOnBlock(speed_multiplier=speed(fields))


@TABLE("follow_mob")
def _follow_mob(fields: Fields) -> Goal:
    wanted = fields.filter()
    return FollowMob(
        families=("mob",) if wanted.always else families_of(wanted),
        where=None if wanted.always else wanted.test,
        preferred_actor_type=fields.text("preferred_actor_type", "").lower() or None,
        search_range=distance(fields, "search_range", 0),
        stop_distance=distance(fields, "stop_distance", 2),
        speed_multiplier=speed(fields),
        use_home_position_restriction=fields.flag("use_home_position_restriction", True),
    )


@TABLE("follow_caravan")
def _follow_caravan(fields: Fields) -> Goal:
    return FollowCaravan(
        speed_multiplier=speed(fields),
        entity_count=fields.whole("entity_count", 1, least=0),
        where=read_test(fields),
    )
