"""Goals that turn a mob's head."""

from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.geometry import Vec3

_RANGE_CHECK_TICKS = 10
_FAR_AWAY = 64.0
"""Looking at a far point holds the direction while the mob walks."""


@dataclass(kw_only=True)
class LookAtPlayer(Goal):
    """Now and then, watch a player who is close."""

    controls = Control.LOOK
    wakes_on = Signal.PLAYER_NEAR
    interval: float = 150
    look_distance: float = 8.0
    look_time: tuple[int, int] = (40, 80)

    def can_start(self, mob: Mob) -> bool:
        self._player = mob.senses.nearest(self.look_distance, "player")
        return self._player is not None

    def start(self, mob: Mob) -> None:
        assert self._player is not None
        self._until = mob.now + mob.random.randint(*self.look_time)
        mob.look_control.look_at(self._player)

    def can_continue(self, mob: Mob) -> bool:
        player = self._player
        assert player is not None
        in_range = player.alive and mob.distance_to(player) <= self.look_distance
        return in_range and mob.now < self._until

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(min(_RANGE_CHECK_TICKS, self._until - mob.now))


@dataclass(kw_only=True)
class RandomLookAround(Goal):
    """Now and then, gaze in some direction."""

    controls = Control.LOOK
    interval: float = 18
    look_time: tuple[int, int] = (20, 40)
    angle_of_view: float = 120.0
    """Degrees, around the way that its body faces."""

    def can_start(self, mob: Mob) -> bool:
        return True

    def start(self, mob: Mob) -> None:
        self._until = mob.now + mob.random.randint(*self.look_time)
        yaw = mob.yaw + (mob.random.random() - 0.5) * self.angle_of_view
        mob.look_control.look_at(mob.eye_position + Vec3.from_angles(yaw, 0.0) * _FAR_AWAY)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._until - mob.now)
