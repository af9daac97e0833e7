"""Goals that run from something."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Actor, Cause, Data, Flag, Goal, Mob, Signal, Sleep
from wildrock.entity.components import Pain
from wildrock.entity.goals import AvoidBlock, AvoidMobType, FleeSun, Panic, PlayDead, RestrictSun
from wildrock.entity.goals.block_seeking import WATER
from wildrock.entity.goals.hooks import Hook, still_has
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.entity_types import EntityType
from wildrock.plugins.addons.goals.reading import (
    FARTHEST_BLOCK,
    Voice,
    block_names,
    causes,
    condition,
    distance,
    families_of,
    goal_table,
    hook,
    one_in,
    speed,
)
from wildrock.plugins.addons.translators import Piece
from wildrock.world import Vec3

TABLE = goal_table()

_FRIGHTENING = frozenset(
    {Cause.FIRE, Cause.FIRE_TICK, Cause.LAVA, Cause.LIGHTNING, Cause.CONTACT, Cause.TEMPERATURE,
     Cause.ENTITY_ATTACK, Cause.ENTITY_EXPLOSION, Cause.MAGIC, Cause.PROJECTILE, Cause.WITHER}
)  # fmt: skip
_LOOKOUT_TICKS = 10
_GLANCE_BACK = Sleep(5, Signal.PATH_ENDED)
_SPEAK_AGAIN = Sleep(10, Signal.PATH_ENDED)


@dataclass(kw_only=True)
class PanicAt(Panic):
    """Panic, at some kinds of harm only. Needs Pain."""

    wakes_on = Signal.IN_PAIN
    damage_sources: frozenset[Cause] = _FRIGHTENING
    ignore_mob_damage: bool = False
    force: bool = False
    prefer_water: bool = False
    voice: Voice

    _speak_at = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.force:
            self.wakes_on = Signal.NONE

    def find_spot(self, mob: Mob) -> Vec3 | None:
        if not (self.force or self._is_frightened(mob)):
            return None
        seeks_water = self.prefer_water and not mob.in_water
        if seeks_water and (water := mob.senses.nearest_block(WATER, self.xz_dist, self.y_dist)):
            return water.bottom_centre
        return super().find_spot(mob)

    def tick(self, mob: Mob) -> Sleep:
        self._speak_at = self.voice.speak(mob, self._speak_at)
        return _SPEAK_AGAIN if self.voice else super().tick(mob)

    def _is_frightened(self, mob: Mob) -> bool:
        pain = mob.get(Pain)
        if pain is None or (damage := pain.damage) is None:
            return False
        is_ignored = self.ignore_mob_damage and damage.attacker is not None
        return damage.cause in self.damage_sources and not is_ignored


@dataclass(frozen=True, kw_only=True)
class Threat(EntityType):
    walk_speed: float
    sprint_speed: float
    only_if_outnumbered: bool


@dataclass(kw_only=True)
class AvoidThreats(AvoidMobType):
    """Run from actors that fit one of several descriptions."""

    threats: tuple[Threat, ...]
    max_flee: float = 10.0
    xz_dist: int = 16
    y_dist: int = 7
    probability_per_strength: float = 1.0
    remove_target: bool = False
    on_escape: Hook | None = None
    voice: Voice

    _speak_at = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.families:
            self.wakes_on, self.interval = Signal.NONE, _LOOKOUT_TICKS

    def can_start(self, mob: Mob) -> bool:
        near = mob.senses.nearby(self.max_dist, self.families)
        for actor in near:
            if (kind := self._kind_of(mob, actor, near)) is None:
                continue
            spot = mob.senses.random_spot(self.xz_dist, self.y_dist, away_from=actor.position)
            if spot is None or actor.distance_to(spot) <= actor.distance_to(mob):
                return False
            self._menace, self._kind, self._refuge = actor, kind, spot
            return True
        return False

    def start(self, mob: Mob) -> None:
        mob.navigator.move_to(self._refuge, self._kind.walk_speed)
        mob.set_flag(Flag.AVOIDING_MOBS)
        if self.remove_target:
            mob.target = None

    def can_continue(self, mob: Mob) -> bool:
        is_near = mob.distance_to(self._menace) < max(self.max_flee, self._kind.max_dist)
        return is_near and self._menace.alive and mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        is_close = mob.distance_to(self._menace) < self.sprint_distance
        kind = self._kind
        mob.navigator.speed_multiplier = kind.sprint_speed if is_close else kind.walk_speed
        self._speak_at = self.voice.speak(mob, self._speak_at)
        return _GLANCE_BACK

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.AVOIDING_MOBS, False)
        is_safe = not self._menace.alive or mob.distance_to(self._menace) > self._kind.max_dist
        if self.on_escape and is_safe and still_has(mob, self):
            self.on_escape(mob)

    def _kind_of(self, mob: Mob, actor: Actor, near: Sequence[Actor]) -> Threat | None:
        if not (actor.targetable or isinstance(actor, Mob)):
            return None
        apart = mob.distance_to(actor)
        for kind in self.threats:
            if not kind.includes(mob, actor, apart):
                continue
            if kind.only_if_outnumbered and not _is_outnumbered(mob, kind, near):
                continue
            strength = actor.looks.data.get(Data.STRENGTH) if isinstance(actor, Mob) else None
            if not isinstance(strength, int):
                return kind
            return kind if mob.random.random() < strength * self.probability_per_strength else None
        return None


def _is_outnumbered(mob: Mob, kind: Threat, near: Sequence[Actor]) -> bool:
    foes = sum(kind.includes(mob, each, mob.distance_to(each)) for each in near)
    others = mob.senses.nearby(kind.max_dist, mob.families)
    return foes > 1 + sum(each.identifier == mob.identifier for each in others)


@dataclass(kw_only=True)
class AvoidBlockAloud(AvoidBlock):
    """AvoidBlock, with a sound."""

    voice: Voice

    _speak_at = 0

    def tick(self, mob: Mob) -> Sleep:
        self._speak_at = self.voice.speak(mob, self._speak_at)
        return super().tick(mob)


@TABLE("panic")
def _panic(fields: Fields) -> list[Piece]:
    goal = PanicAt(
        speed_multiplier=speed(fields),
        damage_sources=causes(fields, "damage_sources", _FRIGHTENING),
        ignore_mob_damage=fields.flag("ignore_mob_damage"),
        force=fields.flag("force"),
        prefer_water=fields.flag("prefer_water"),
        voice=Voice(fields, "panic_sound"),
    )
    return [goal, Pain()]


@TABLE("play_dead")
def _play_dead(fields: Fields) -> list[Piece]:
    least, most = (max(0, int(end)) for end in fields.span("random_damage_range", 0))
    goal = PlayDead(
        duration=fields.ticks("duration", 1),
        damage_sources=causes(fields, "damage_sources", frozenset(Cause)),
        random_start_chance=fields.number("random_start_chance", 1, 0, 1),
        random_damage_range=(least, most),
        force_below_health=fields.number("force_below_health", 0, least=0),
        apply_regeneration=fields.flag("apply_regeneration"),
        when=condition(fields),
    )
    return [goal, Pain()]


@TABLE("avoid_mob_type")
def _avoid_mob_type(fields: Fields) -> Goal:
    walk, sprint = speed(fields, "walk_speed_multiplier"), speed(fields, "sprint_speed_multiplier")
    must_see, farthest = not fields.flag("ignore_visibility"), distance(fields, "max_dist", 3)
    threats = tuple(
        Threat(
            filter=entry.filter(),
            max_dist=distance(entry, "max_dist", farthest),
            must_see=entry.flag("must_see") or must_see,
            walk_speed=speed(entry, "walk_speed_multiplier", walk),
            sprint_speed=speed(entry, "sprint_speed_multiplier", sprint),
            only_if_outnumbered=entry.flag("check_if_outnumbered"),
        )
        for entry in fields.children("entity_types")
    )
    if not threats:
        raise fields.bad("entity_types", "a list of whom to avoid")
    return AvoidThreats(
        threats=threats,
        families=families_of(*(threat.filter for threat in threats)),
        max_dist=max(threat.max_dist for threat in threats),
        max_flee=distance(fields, "max_flee", 10),
        sprint_distance=distance(fields, "sprint_distance", 7),
        xz_dist=int(distance(fields, "avoid_target_xz", 16)),
        y_dist=int(distance(fields, "avoid_target_y", 7)),
        probability_per_strength=fields.number("probability_per_strength", 1, 0, 1),
        remove_target=fields.flag("remove_target"),
        on_escape=hook(fields, "on_escape_event"),
        voice=Voice(fields, "avoid_mob_sound"),
    )


@TABLE("avoid_block")
def _avoid_block(fields: Fields) -> Goal:
    fields.only("target_selection_method", "nearest")
    return AvoidBlockAloud(
        blocks=block_names(fields, "target_blocks"),
        interval=one_in(fields, "tick_interval", 1),
        search_range=fields.whole("search_range", 0, 0, FARTHEST_BLOCK),
        search_height=fields.whole("search_height", 0, 0, FARTHEST_BLOCK),
        walk_speed_multiplier=speed(fields, "walk_speed_modifier"),
        sprint_speed_multiplier=speed(fields, "sprint_speed_modifier"),
        on_escape=hook(fields, "on_escape"),
        voice=Voice(fields, "avoid_block_sound"),
    )


@TABLE("flee_sun")
def _flee_sun(fields: Fields) -> Goal:
    return FleeSun(speed_multiplier=speed(fields))


@TABLE("restrict_sun")
def _restrict_sun(fields: Fields) -> Goal:
    return RestrictSun()
