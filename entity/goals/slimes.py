"""How a slime gets about: one goal hops for ever, and the others say which way."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.goals.gait import take_gait
from wildrock.entity.goals.hooks import Span, check_span
from wildrock.entity.goals.movement import Float
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Gait
from wildrock.world.geometry import Vec3

_AIM_TICKS = 5
_STUCK_CHECK = Sleep(40)
_HEAD_TURN = 10.0


@dataclass(kw_only=True)
class SlimeKeepOnJumping(Goal):
    """Hop on and on, the way that SlimeRandomDirection or SlimeAttack has turned it."""

    controls = Control.MOVE
    speed_multiplier: float = 1.0

    _yaw: float | None = None
    _haste = 1.0

    def can_start(self, mob: Mob) -> bool:
        return mob.vehicle is None

    def start(self, mob: Mob) -> None:
        take_gait(mob, Gait.HOP)

    def tick(self, mob: Mob) -> Sleep:
        heading = Vec3.from_angles(mob.yaw if self._yaw is None else self._yaw, 0.0)
        mob.move_control.steer(heading, self.speed_multiplier * self._haste, careful=False)
        return _STUCK_CHECK

    def stop(self, mob: Mob) -> None:
        take_gait(mob, None)


def _turn(mob: Mob, yaw: float, haste: float = 1.0) -> None:
    mob.yaw = yaw
    handle = mob.goals.find(SlimeKeepOnJumping)
    if handle and isinstance(legs := handle.goal, SlimeKeepOnJumping):
        legs._yaw, legs._haste = yaw, haste
        if handle.running:
            legs.tick(mob)


@dataclass(kw_only=True)
class SlimeRandomDirection(Goal):
    """Every few seconds, turn some way."""

    controls = Control.LOOK
    change_time: Span = (40, 100)
    turn_range: float = 360.0

    _turn_at = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("change_time", self.change_time)

    def can_start(self, mob: Mob) -> bool:
        return True

    def tick(self, mob: Mob) -> Sleep:
        if mob.now >= self._turn_at:
            self._turn_at = mob.now + mob.random.randint(*self.change_time)
            _turn(mob, (mob.yaw + (mob.random.random() - 0.5) * self.turn_range) % 360)
        return Sleep(self._turn_at - mob.now)


@dataclass(kw_only=True)
class SlimeAttack(Goal):
    """Keep turning to the target until it grows tired. Its touch is what hurts, not this goal."""

    controls = Control.LOOK
    wakes_on = Signal.HAS_TARGET
    cooldown: int = 20
    speed_multiplier: float = 1.0
    duration: int = 300
    yaw_speed: float = _HEAD_TURN
    pitch_speed: float = _HEAD_TURN

    def can_start(self, mob: Mob) -> bool:
        return mob.target is not None and not mob.senses.target_lost

    def start(self, mob: Mob) -> None:
        self._tired_at = mob.now + self.duration

    def can_continue(self, mob: Mob) -> bool:
        return self.can_start(mob) and mob.now < self._tired_at

    def tick(self, mob: Mob) -> Sleep:
        if target := mob.target:
            mob.look_control.look_at(target, yaw_speed=self.yaw_speed, pitch_speed=self.pitch_speed)
            _turn(mob, (target.position - mob.position).yaw, self.speed_multiplier)
        return Sleep(_AIM_TICKS, Signal.TARGET_LOST)

    def stop(self, mob: Mob) -> None:
        _turn(mob, mob.yaw)


@dataclass(kw_only=True)
class SlimeFloat(Float):
    """Bob up in water or lava, and paddle the way that it faces."""

    controls = Control.JUMP | Control.MOVE
    speed_multiplier: float = 1.2

    def tick(self, mob: Mob) -> Sleep:
        mob.move_control.steer(Vec3.from_angles(mob.yaw, 0.0), self.speed_multiplier, careful=False)
        return Sleep(2 * _AIM_TICKS, Signal.OUT_OF_LIQUID)
