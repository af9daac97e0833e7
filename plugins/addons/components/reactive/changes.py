"""Components by which a mob ends, becomes another, or goes elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Component, Entity, Mob, RemovalReason
from wildrock.entity.components.exploding import Explode
from wildrock.plugins.addons.components.reactive.shared import FARTHEST, Countdown, Polled
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.pack_type import PackMobType
from wildrock.plugins.addons.runtime import (
    PRIMED,
    TRANSFORMED,
    change_groups,
    fire_event,
    spawn_with_event,
)
from wildrock.plugins.addons.translators import Translators
from wildrock.world.geometry import Vec3

CHANGES = Translators()

_WEAKEST_BLAST, _STRONGEST_BLAST = 0.01, 32.0


@dataclass(kw_only=True)
class Transformation(Countdown):
    into: str
    span: tuple[int, int]
    groups: Sequence[str]
    first_sound: str
    last_sound: str
    drops_equipment: bool
    keeps_equipment: bool
    keeps_owner: bool

    def delay(self, mob: Mob) -> int:
        return mob.random.randint(*self.span)

    def on_spawn(self, mob: Mob) -> None:
        if self.first_sound:
            mob.make_sound(self.first_sound)

    def on_timer(self, mob: Mob) -> None:
        identifier, _, event = self.into.partition("<")
        if identifier not in mob.host.entities.registry:
            return
        kind = getattr(mob.host.entities.registry.require(identifier), "type", None)
        expects_it = isinstance(kind, PackMobType) and TRANSFORMED in kind.events
        first_event = TRANSFORMED if expects_it and not event else None
        heir = spawn_with_event(
            mob.host, self.into, mob.position, first_event, yaw=mob.yaw, persistent=mob.persistent
        )
        if not heir.removed:
            self._hand_over(mob, heir)
            mob.remove()

    def _hand_over(self, mob: Mob, heir: Entity) -> None:
        heir.name = mob.name
        if self.last_sound:
            mob.make_sound(self.last_sound)
        if isinstance(heir, Mob):
            if self.keeps_owner:
                heir.owner_id = mob.owner_id
            self._add_groups(heir)  # First, or their equipment would replace what it keeps.
        for slot, stack in mob.equipment:
            if self.keeps_equipment and isinstance(heir, Mob):
                heir.equipment.put(slot, stack, drop_chance=mob.equipment.drop_chance(slot))
            elif self.drops_equipment or mob.equipment.drop_chance(slot) == 1:
                mob.host.entities.drop_item(stack, mob.position)

    def _add_groups(self, heir: Mob) -> None:
        known = [name for name in self.groups if name in heir.type.states]
        if isinstance(heir.type, PackMobType):
            change_groups(heir, dict.fromkeys(known, True))
        else:
            for name in known:
                heir.enter(name)


@CHANGES("transformation")
def _transformation(fields: Fields) -> Transformation:
    delay = fields.child("delay", "value")
    base = delay.ticks("value", 0)
    least, most = sorted((delay.ticks("range_min", 0), delay.ticks("range_max", 0)))
    for key in ("keep_level", "drop_inventory"):
        fields.only(key, False)
    return Transformation(
        into=fields.entity("into"),
        span=(base + least, base + most),
        groups=fields.child("add", "component_groups").texts("component_groups"),
        first_sound=fields.text("begin_transform_sound", ""),
        last_sound=fields.text("transformation_sound", ""),
        drops_equipment=fields.flag("drop_equipment"),
        keeps_equipment=fields.flag("preserve_equipment"),
        keeps_owner=fields.flag("keep_owner"),
    )


@dataclass(kw_only=True)
class Charge(Explode):
    fuse: tuple[int, int]
    lit: bool
    breaks_blocks: bool
    griefing_stops_breaking: bool
    griefing_stops_fire: bool

    def start(self, mob: Mob) -> None:
        self.fuse_length = mob.random.randint(*self.fuse)
        if self.lit:
            self.light(mob)

    def light(self, mob: Mob) -> None:
        if self.ticks_left(mob) is None:
            super().light(mob)
            fire_event(mob, PRIMED)

    def put_out(self, mob: Mob) -> None:
        if not self.lit:
            self.stop(mob)

    def on_timer(self, mob: Mob) -> None:
        tame = not mob.host.rules.mob_griefing
        mob.host.explode(
            mob.position,
            self.power,
            source=mob,
            breaks_blocks=self.breaks_blocks and not (tame and self.griefing_stops_breaking),
            causes_fire=self.causes_fire and not (tame and self.griefing_stops_fire),
        )
        mob.remove(RemovalReason.SPENT)


@CHANGES("explode")
def _explode(fields: Fields) -> Charge:
    for key, usual in (
        ("damage_scaling", 1), ("knockback_scaling", 1), ("allow_underwater", False),
        ("toggles_blocks", False), ("negates_fall_damage", False),
        ("particle_effect", "explosion"), ("sound_effect", "explode"),
    ):  # fmt: skip
        fields.only(key, usual)
    return Charge(
        power=fields.number("power", 3, _WEAKEST_BLAST, _STRONGEST_BLAST),
        causes_fire=fields.flag("causes_fire|causesFire"),
        fuse=fields.tick_span("fuse_length|fuseLength", 0),
        lit=fields.flag("fuse_lit|fuseLit"),
        breaks_blocks=fields.flag("breaks_blocks", True),
        griefing_stops_breaking=fields.flag(
            "destroy_affected_by_griefing|destroyAffectedByGriefing"
        ),
        griefing_stops_fire=fields.flag("fire_affected_by_griefing|fireAffectedByGriefing"),
    )


class InstantDespawn(Component):
    def start(self, mob: Mob) -> None:
        self.set_timer(mob, 1)

    def on_timer(self, mob: Mob) -> None:
        mob.remove(RemovalReason.DESPAWNED)


@CHANGES("instant_despawn")
def _instant_despawn(fields: Fields) -> InstantDespawn:
    fields.only("remove_child_entities", False)
    return InstantDespawn()


@dataclass(kw_only=True)
class Teleport(Polled):
    """Blink to a target that is far off, and about at random when it has none."""

    cube: Vec3
    wait: tuple[int, int] | None
    chances: tuple[float, float]
    """For each tick once the wait is over: by night, and by day."""
    target_distance: float
    target_chance: float
    _ready_at: int = 0

    def start(self, mob: Mob) -> None:
        self._ready_at = mob.now + mob.random.randint(*self.wait or (0, 0))
        super().start(mob)

    def poll(self, mob: Mob) -> None:
        target, spot, chance = mob.target, None, self.chances[mob.host.is_daytime]
        if target is not None:
            if mob.distance_to(target) > self.target_distance and self._luck(
                mob, self.target_chance
            ):
                spot = mob.senses.spot_beside(target)
        elif self.wait and mob.now >= self._ready_at and self._luck(mob, chance):
            spot = mob.senses.random_spot(max(self.cube.x, self.cube.z) / 2, self.cube.y / 2)
            self._ready_at = mob.now + mob.random.randint(*self.wait)
        if spot is not None:
            mob.make_sound("teleport")
            mob.teleport(spot)

    def _luck(self, mob: Mob, each_tick: float) -> bool:
        return mob.random.random() >= (1 - each_tick) ** self.every


@CHANGES("teleport")
def _teleport(fields: Fields) -> Teleport:
    least, most = sorted(
        (fields.ticks("min_random_teleport_time", 0), fields.ticks("max_random_teleport_time", 20))
    )
    cube = fields.point("random_teleport_cube", (32, 16, 32))
    return Teleport(
        cube=Vec3(*(min(abs(side), 2 * FARTHEST) for side in cube)),
        wait=(least, most) if fields.flag("random_teleports", True) else None,
        chances=(
            fields.number("dark_teleport_chance", 0.01, 0, 1),
            fields.number("light_teleport_chance", 0.01, 0, 1),
        ),
        target_distance=fields.number("target_distance", 16, 0),
        target_chance=fields.number("target_teleport_chance", 1, 0, 1),
    )
