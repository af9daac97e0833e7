"""Components that watch a mob's surroundings, and fire events because of them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wildrock.entity import Actor, Mob, Signal
from wildrock.plugins.addons.components.reactive.shared import FARTHEST, Polled, gate_of
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.translators import Translators
from wildrock.plugins.addons.values import as_list
from wildrock.world import BlockState, Vec3
from wildrock.world.items import full_name

SENSORS = Translators()
_BRISK_TICKS = 4


@dataclass(kw_only=True)
class EnvironmentSensor(Polled):
    triggers: Trigger
    gate: Signal

    def poll(self, mob: Mob) -> None:
        self.triggers.fire(mob)


@SENSORS("environment_sensor")
def _environment_sensor(fields: Fields) -> EnvironmentSensor | None:
    cases = tuple(c for c in fields.trigger("triggers|on_environment").cases if not c.filter.never)
    gate = gate_of(case.filter for case in cases)
    return EnvironmentSensor(triggers=Trigger(cases), gate=gate) if cases else None


class _Subsensor(NamedTuple):
    event: Trigger
    filter: Filter
    across: float
    up: float
    y_offset: float
    least: int
    most: float
    require_all: bool
    cooldown: int


@dataclass(kw_only=True)
class EntitySensor(Polled):
    subsensors: Sequence[_Subsensor]
    players_only: bool
    relative: bool
    _ready_at: dict[int, int] = field(default_factory=dict)

    def poll(self, mob: Mob) -> None:
        for index, sensor in enumerate(self.subsensors):
            if mob.now < self._ready_at.get(index, 0):
                continue
            self._ready_at[index] = mob.now + sensor.cooldown
            near = self._near(mob, sensor)
            found = [actor for actor in near if sensor.filter.test(mob, actor)]
            spoilt = sensor.require_all and len(found) < len(near)
            if sensor.least <= len(found) <= sensor.most and not spoilt:
                sensor.event.fire(mob, found[0] if found else None)

    def _near(self, mob: Mob, sensor: _Subsensor) -> list[Actor]:
        size = mob.dimensions
        across = sensor.across + (size.width / 2 if self.relative else 0)
        up = sensor.up + (size.height / 2 if self.relative else 0)
        centre = mob.position + (0.0, sensor.y_offset, 0.0)
        families = None if sensor.require_all else sensor.filter.families

        def inside(offset: Vec3) -> bool:
            return math.hypot(offset.x, offset.z) <= across and abs(offset.y) <= up

        around = mob.host.entities.actors_near(
            centre, math.hypot(across, up), "player" if self.players_only else families
        )
        return [actor for actor in around if actor is not mob and inside(actor.position - centre)]


@SENSORS("entity_sensor")
def _entity_sensor(fields: Fields) -> EntitySensor:
    entries = fields.children("subsensors") if "subsensors" in fields else [fields]
    return EntitySensor(
        subsensors=tuple(map(_subsensor, entries)),
        players_only=fields.flag("find_players_only"),
        relative=fields.flag("relative_range", True),
    )


def _subsensor(fields: Fields) -> _Subsensor:
    given = as_list(fields.raw("range|sensor_range", 10)) or [0]
    across, up = (min(FARTHEST, max(0.0, float(end))) for end in (given[0], given[-1]))
    if max(float(given[0]), float(given[-1])) > FARTHEST:
        fields.unsupported("range")
    most_found = fields.whole("maximum_count", -1)
    return _Subsensor(
        event=fields.trigger("event"),
        filter=fields.filter("event_filters"),
        across=across,
        up=up,
        y_offset=fields.number("y_offset", 0, -FARTHEST, FARTHEST),
        least=fields.whole("minimum_count", 1),
        most=math.inf if most_found < 0 else most_found,
        require_all=fields.flag("require_all"),
        cooldown=fields.ticks("cooldown", 0),
    )


@dataclass(kw_only=True)
class TargetNearbySensor(Polled):
    """Each event fires once, as the target crosses into its range."""

    gate: Signal = Signal.HAS_TARGET
    every: int = _BRISK_TICKS
    inside_range: float
    outside_range: float
    must_see: bool
    on_inside: Trigger
    on_outside: Trigger
    on_vision_lost: Trigger
    _last: Trigger | None = None

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        was_inside, self._last = self._last is self.on_inside, None
        if target is None and was_inside:
            self.on_outside.fire(mob)

    def poll(self, mob: Mob) -> None:
        if (target := mob.target) is None:
            return
        distance, now = mob.distance_to(target), self._last
        hidden = self.must_see and not mob.senses.holds(Signal.TARGET_VISIBLE)
        if distance > self.outside_range:
            now = self.on_outside
        elif hidden and now is self.on_inside:
            now = self.on_vision_lost
        elif distance <= self.inside_range and not hidden:
            now = self.on_inside
        if now is not self._last and now is not None:
            self._last = now
            now.fire(mob, target)


@SENSORS("target_nearby_sensor")
def _target_nearby_sensor(fields: Fields) -> TargetNearbySensor | None:
    sensor = TargetNearbySensor(
        inside_range=fields.number("inside_range", 1, 0),
        outside_range=fields.number("outside_range", 5, 0),
        must_see=fields.flag("must_see"),
        on_inside=fields.trigger("on_inside_range"),
        on_outside=fields.trigger("on_outside_range"),
        on_vision_lost=fields.trigger("on_vision_lost_inside_range"),
    )
    return sensor if sensor.on_inside or sensor.on_outside or sensor.on_vision_lost else None


class _Notice(NamedTuple):
    name: str
    states: Mapping[str, object]
    entered: Trigger
    exited: Trigger

    def fits(self, block: BlockState) -> bool:
        return block.name == self.name and all(
            block.properties.get(key) == value for key, value in self.states.items()
        )


@dataclass(kw_only=True)
class InsideBlockNotifier(Polled):
    every: int = _BRISK_TICKS
    notices: Sequence[_Notice]
    _inside: frozenset[int] = frozenset()

    def poll(self, mob: Mob) -> None:
        blocks = [mob.host.get_block(at) for at in (mob.position, mob.eye_position)]
        inside = frozenset(i for i, n in enumerate(self.notices) if any(map(n.fits, blocks)))
        before, self._inside = self._inside, inside
        for index in sorted(before - inside):
            self.notices[index].exited.fire(mob)
        for index in sorted(inside - before):
            self.notices[index].entered.fire(mob)


@SENSORS("inside_block_notifier")
def _inside_block_notifier(fields: Fields) -> InsideBlockNotifier:
    notices = []
    for entry in fields.children("block_list"):
        block = entry.child("block", "name")
        name, states = full_name(block.text("name")), block.child("states")
        if name not in fields.context.tables.blocks:
            fields.lacks(f"block.{name}")
        wanted = {key: states.raw(key) for key in states.keys()}  # noqa: SIM118
        events = entry.trigger("entered_block_event"), entry.trigger("exited_block_event")
        notices.append(_Notice(name, wanted, *events))
    return InsideBlockNotifier(notices=tuple(notices))


@dataclass(kw_only=True)
class LookedAt(Polled):
    every: int = _BRISK_TICKS
    radius: float
    half_angle: float
    narrows: bool
    """Whether the angle shrinks with distance, so that the mark stays the same size."""
    filter: Filter
    families: str | None
    takes_target: bool
    stops_scanning: bool
    stare_ticks: int
    cooldown: tuple[int, int]
    looked_at: Trigger
    not_looked_at: Trigger
    _since: int | None = None
    _ready_at: int = 0

    def poll(self, mob: Mob) -> None:
        if mob.now < self._ready_at or (self.stops_scanning and mob.target is not None):
            return
        watcher = mob.senses.nearest(self.radius, self.families, lambda a: self._stares(mob, a))
        if watcher is None:
            self._since = None
            self.not_looked_at.fire(mob)
            return
        self._since = mob.now if self._since is None else self._since
        if mob.now - self._since >= self.stare_ticks:
            self._ready_at = mob.now + mob.random.randint(*self.cooldown)
            if self.takes_target and mob.target is None and mob.can_target(watcher):
                mob.target = watcher
            self.looked_at.fire(mob, watcher)

    def _stares(self, mob: Mob, actor: Actor) -> bool:
        gaze = Vec3.from_angles(actor.head_yaw, actor.pitch)
        line = mob.eye_position - actor.eye_position
        slack = (1 - math.cos(self.half_angle)) / (max(1.0, line.length) if self.narrows else 1)
        facing = sum(a * b for a, b in zip(gaze, line.normalized(), strict=True)) >= 1 - slack
        return facing and self.filter.test(mob, actor) and mob.senses.can_see(actor)


@SENSORS("looked_at", "lookat")
def _looked_at(fields: Fields) -> LookedAt:
    key = "set_target|setTarget"
    how = str(fields.raw(key, "once_and_stop_scanning")).lower()
    fields.only("line_of_sight_obstruction_type", "collision")
    return LookedAt(
        radius=fields.number("search_radius|searchRadius", 10, 0, FARTHEST),
        half_angle=math.radians(fields.number("field_of_view", 26, 0, 360)) / 2,
        narrows=fields.flag("scale_fov_by_distance", True),
        filter=fields.filter(),
        families="player" if fields.flag("find_players_only") else None,
        takes_target=how not in ("never", "false"),
        stops_scanning=how in ("once_and_stop_scanning", "true"),
        stare_ticks=fields.ticks("min_looked_at_duration", 0),
        cooldown=fields.tick_span("looked_at_cooldown|look_cooldown", 0),
        looked_at=fields.trigger("looked_at_event|look_event"),
        not_looked_at=fields.trigger("not_looked_at_event"),
    )
