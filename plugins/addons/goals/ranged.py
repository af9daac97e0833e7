"""Attacks from a distance."""

from dataclasses import dataclass

from wildrock.entity import Actor, Animation, Control, Flag, Goal, Mob, Signal, Sleep
from wildrock.entity.components.shooter import Shooter, Shot
from wildrock.entity.goals import GuardianAttack, RangedAttack
from wildrock.entity.goals.hooks import MobTest, Span
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import (
    HEAD_TURN,
    condition,
    distance,
    faces,
    goal_table,
    head_speeds,
    set_persistent,
    speed,
)
from wildrock.plugins.addons.storms import PackShot
from wildrock.world import Vec3

TABLE = goal_table()

_AIM = Sleep(2, Signal.TARGET_LOST)
_LONGEST_BURST = 64
_RETREAT_HEIGHT = 4
_FEET, _EYES, _MIDDLE = range(3)


@dataclass(kw_only=True)
class Volley(RangedAttack):
    """RangedAttack with the mob's Shooter, in bursts that may need charging."""

    reload_time: Span = (20, 20)
    """At point-blank range, and at the edge of its radius."""
    attack_radius_min: float = 0.0
    charge_time: int = 0
    charged_after: int = 0
    burst_shots: int = 1
    burst_interval: int = 0
    ranged_fov: float = 90.0
    swing: bool = False
    yaw_speed: float = HEAD_TURN
    pitch_speed: float = HEAD_TURN
    set_persistent: bool = False

    _charging_since: int | None = None
    _fired = 0

    def can_start(self, mob: Mob) -> bool:
        return super().can_start(mob) and mob.get(Shooter) is not None

    def start(self, mob: Mob) -> None:
        super().start(mob)
        assert self._victim is not None
        look = mob.look_control.look_at
        look(self._victim, yaw_speed=self.yaw_speed, pitch_speed=self.pitch_speed)
        self._is_backing_off = False
        if self.set_persistent:
            set_persistent(mob, self._victim)

    def tick(self, mob: Mob) -> Sleep:
        victim = self._victim
        assert victim is not None
        if self.attack_radius_min and self._backs_off(mob, victim):
            return _AIM
        if self._charging_since is not None and not mob.senses.holds(Signal.TARGET_VISIBLE):
            self._let_down(mob)
        return super().tick(mob)

    def stop(self, mob: Mob) -> None:
        super().stop(mob)
        self._let_down(mob)

    def shoot(self, mob: Mob, victim: Actor) -> None:
        """RangedAttack calls this whenever `_attack_at` comes, and this says when that next is."""
        self._attack_at = mob.now + 1
        if self.charge_time and not self._is_charged(mob):
            return
        if not faces(mob, victim, self.ranged_fov) or (shooter := mob.get(Shooter)) is None:
            return
        self._fired += 1
        if self._fired < self.burst_shots:
            self._attack_at = mob.now + max(1, self.burst_interval)
        else:
            self._let_down(mob)
            least, most = self.reload_time
            share = min(1.0, mob.distance_to(victim) / (self.attack_radius or 1))
            self._attack_at = mob.now + max(1, round(least + (most - least) * share))
        if self.swing:
            mob.animate(Animation.SWING_ARM)
        shooter.fire(mob, victim)

    def _is_charged(self, mob: Mob) -> bool:
        if self._charging_since is None:
            self._charging_since = mob.now
        held_for = mob.now - self._charging_since
        mob.set_flag(Flag.CHARGED, held_for >= self.charged_after)
        waits = (self.charged_after - held_for, self.charge_time - held_for)
        self._attack_at = mob.now + min((wait for wait in waits if wait > 0), default=1)
        return held_for >= self.charge_time

    def _let_down(self, mob: Mob) -> None:
        if self._charging_since is not None:
            mob.set_flag(Flag.CHARGED, False)
        self._charging_since, self._fired = None, 0

    def _backs_off(self, mob: Mob, victim: Actor) -> bool:
        if mob.distance_to(victim) >= self.attack_radius_min:
            if self._is_backing_off:
                self._is_backing_off = False
                mob.navigator.stop()
            return False
        if not (self._is_backing_off and mob.navigator.travelling):
            room = self.attack_radius_min + 1
            if spot := mob.senses.random_spot(room, _RETREAT_HEIGHT, away_from=victim.position):
                self._is_backing_off = True
                mob.navigator.move_to(spot, self.speed_multiplier)
        return True


@dataclass(kw_only=True)
class FireAtTarget(Goal):
    """Stand, take aim for a moment, and fire one shot."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.TARGET_VISIBLE
    shot: Shot
    cooldown: int = 10
    attack_range: tuple[float, float] = (0, 0)
    pre_shoot_delay: int = 15
    post_shoot_delay: int = 4
    owner_anchor: int = _MIDDLE
    owner_offset: Vec3 = Vec3(0, 0, 0)
    target_anchor: int = _MIDDLE
    target_offset: Vec3 = Vec3(0, 0, 0)
    ranged_fov: float = 90.0
    yaw_speed: float = HEAD_TURN
    pitch_speed: float = HEAD_TURN
    when: MobTest | None = None

    def can_start(self, mob: Mob) -> bool:
        if (victim := mob.target) is None:
            return False
        self._victim, (least, most) = victim, self.attack_range
        return least <= mob.distance_to(victim) <= most and (self.when is None or self.when(mob))

    def start(self, mob: Mob) -> None:
        self._fire_at: int | None = mob.now + self.pre_shoot_delay
        self._done_at = mob.now + self.pre_shoot_delay + self.post_shoot_delay
        look = mob.look_control.look_at
        look(self._victim, yaw_speed=self.yaw_speed, pitch_speed=self.pitch_speed)

    def can_continue(self, mob: Mob) -> bool:
        if self._fire_at is None:
            return mob.now < self._done_at
        return mob.target is self._victim and mob.senses.holds(Signal.TARGET_VISIBLE)

    def tick(self, mob: Mob) -> Sleep:
        if self._fire_at is not None and mob.now >= self._fire_at:
            self._fire_at = None
            if faces(mob, self._victim, self.ranged_fov):
                muzzle = _anchor(mob, self.owner_anchor, self.owner_offset)
                mark = _anchor(self._victim, self.target_anchor, self.target_offset)
                self.shot.fire(mob, mark, muzzle)
        return Sleep((self._fire_at or self._done_at) - mob.now, Signal.TARGET_LOST)


def _anchor(actor: Actor, anchor: int, offset: Vec3) -> Vec3:
    """The offset is to its left, up and forwards."""
    heights = (0.0, actor.eye_position.y - actor.position.y, actor.dimensions.height / 2)
    left, ahead = Vec3.from_angles(actor.yaw - 90, 0.0), Vec3.from_angles(actor.yaw, 0.0)
    return actor.position + left * offset.x + ahead * offset.z + (0, heights[anchor] + offset.y, 0)


@TABLE("ranged_attack")
def _ranged_attack(fields: Fields) -> Goal:
    least = fields.ticks("attack_interval_min", 0)
    reload_time = (least, max(least, fields.ticks("attack_interval_max", 0)))
    if any(given := fields.tick_span("attack_interval", 0)):
        reload_time = given
    return Volley(
        reload_time=reload_time,
        speed_multiplier=speed(fields),
        attack_radius=distance(fields, "attack_radius", 0),
        attack_radius_min=distance(fields, "attack_radius_min", 0),
        target_in_sight_time=fields.ticks("target_in_sight_time", 1),
        charge_time=fields.ticks("charge_shoot_trigger", 0),
        charged_after=fields.ticks("charge_charged_trigger", 0),
        burst_shots=fields.whole("burst_shots", 1, 1, _LONGEST_BURST),
        burst_interval=fields.ticks("burst_interval", 0),
        ranged_fov=fields.number("ranged_fov", 90, 0, 360),
        swing=fields.flag("swing"),
        **head_speeds(fields),
        set_persistent=fields.flag("set_persistent"),
    )


@TABLE("fire_at_target")
def _fire_at_target(fields: Fields) -> Goal:
    return FireAtTarget(
        shot=PackShot(projectile=fields.bare_entity("projectile_def")),
        cooldown=fields.ticks("attack_cooldown", 0.5),
        attack_range=fields.span("attack_range", 0),
        pre_shoot_delay=fields.ticks("pre_shoot_delay", 0.75),
        post_shoot_delay=fields.ticks("post_shoot_delay", 0.2),
        owner_anchor=fields.whole("owner_anchor", _MIDDLE, _FEET, _MIDDLE),
        owner_offset=fields.point("owner_offset"),
        target_anchor=fields.whole("target_anchor", _MIDDLE, _FEET, _MIDDLE),
        target_offset=fields.point("target_offset"),
        ranged_fov=fields.number("ranged_fov", 90, 0, 360),
        yaw_speed=fields.number("max_head_rotation_y", HEAD_TURN, least=0),
        pitch_speed=fields.number("max_head_rotation_x", HEAD_TURN, least=0),
        when=condition(fields),
    )


@TABLE("guardian_attack")
def _guardian_attack(fields: Fields) -> Goal:
    return GuardianAttack(
        magic_damage=fields.number("magic_damage", 1, least=0),
        hard_mode_extra_magic_damage=fields.number("hard_mode_extra_magic_damage", 2, least=0),
        elder_extra_magic_damage=fields.number("elder_extra_magic_damage", 2, least=0),
        min_distance=distance(fields, "min_distance", 3),
        sound_delay=fields.ticks("sound_delay_time", 0.5),
        **head_speeds(fields, 90),
    )
