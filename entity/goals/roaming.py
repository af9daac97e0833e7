"""Idling in the air."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.goals.movement import GoSomewhere
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch
from wildrock.world import BlockPos, Trait, Vec3

_WITHIN_GRASP = 0.6
_DISLODGED = 0.25
_CEILING_CHECK_TICKS = 40


@dataclass(kw_only=True)
class FloatWander(GoSomewhere):
    """Flit to and fro in straight lines, which cost no search for a path."""

    interval: float = 6
    y_offset: int = 2
    """How much lower it aims, so that it does not drift off into the sky."""

    def find_spot(self, mob: Mob) -> Vec3 | None:
        position, sees = mob.position, mob.host.entities.has_line_of_sight
        lower = position - (0.0, self.y_offset, 0.0)
        spot = mob.senses.random_spot(
            self.xz_dist, self.y_dist, around=lower if sees(position, lower) else None
        )
        return spot if spot and sees(mob.eye_position, spot) else None

    def start(self, mob: Mob) -> None:
        assert self._spot is not None
        mob.move_control.move_towards(self._spot, self.speed_multiplier)


@dataclass(kw_only=True)
class Roost(Goal):
    """Hang from a ceiling until a player comes near, it is hurt, or the ceiling goes."""

    controls = Control.MOVE | Control.LOOK
    interval: float = 200
    cooldown: int = 100
    speed_multiplier: float = 1.0
    search_height: int = 8
    wake_distance: float = 4.0

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.THREAT_NEAR, self.wake_distance, ("player",)),)

    def can_start(self, mob: Mob) -> bool:
        ceiling = self._find_ceiling(mob)
        if ceiling is None or self._is_disturbed(mob):
            return False
        self._ceiling, self._hanging = ceiling, False
        self._perch = ceiling.bottom_centre - (0.0, mob.dimensions.height, 0.0)
        return True

    def start(self, mob: Mob) -> None:
        self._health = mob.health
        mob.move_control.move_towards(self._perch, self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        gap = mob.distance_to(self._perch)
        on_course = gap < _DISLODGED if self._hanging else mob.navigator.travelling
        return (
            (on_course or (not self._hanging and gap <= _WITHIN_GRASP))
            and mob.health >= self._health
            and Trait.FULL_CUBE in mob.host.get_block(self._ceiling).traits
            and not self._is_disturbed(mob)
        )

    def tick(self, mob: Mob) -> Sleep:
        if not self._hanging and mob.navigator.travelling:
            return Sleep(until=Signal.PATH_ENDED | Signal.THREAT_NEAR)
        if not self._hanging:
            self._hanging = True
            mob.teleport(self._perch)
            mob.set_flag(Flag.RESTING)
        return Sleep(_CEILING_CHECK_TICKS, Signal.THREAT_NEAR)

    def stop(self, mob: Mob) -> None:
        if self._hanging and mob.alive:
            mob.set_flag(Flag.RESTING, False)
            mob.make_sound("takeoff")

    def _is_disturbed(self, mob: Mob) -> bool:
        return mob.senses.nearest(self.wake_distance, "player") is not None

    def _find_ceiling(self, mob: Mob) -> BlockPos | None:
        for up in range(1, self.search_height + 1):
            traits = mob.host.get_block(above := mob.position.block.offset(0, up, 0)).traits
            if traits & (Trait.SOLID | Trait.WATER | Trait.LAVA):
                return above if Trait.FULL_CUBE in traits else None
        return None
