"""Goals that deal with wooden doors. They claim no controls, so the mob's journey goes on."""

from abc import abstractmethod
from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.village.shelter import is_indoors, shut_if_clear, wants_shelter
from wildrock.world.geometry import BlockPos, Face
from wildrock.world.rules import Difficulty

_PASSAGE_CHECK_TICKS = 4
_SHELTER_CHECK_TICKS = 40
_KNOCK_TICKS = 20
_KNOCKING_RANGE = 2.5


@dataclass(kw_only=True)
class DoorInteract(Goal):
    """Deal with the shut door that bars the way. A subclass says when it may, and what it does."""

    wakes_on = Signal.DOOR_AHEAD

    @abstractmethod
    def may_handle(self, mob: Mob) -> bool: ...

    @property
    def door(self) -> BlockPos:
        """Its lower half."""
        return self._door

    def can_start(self, mob: Mob) -> bool:
        door = mob.navigator.door_ahead
        if door is None or not self.may_handle(mob):
            return False
        self._door, self._approach = door, door.centre - mob.position
        return self.can_continue(mob)

    def can_continue(self, mob: Mob) -> bool:
        return mob.host.get_block(self.door).name in mob.host.entities._wooden_doors

    def has_passed(self, mob: Mob) -> bool:
        """Whether the door is now behind it."""
        ahead = self.door.centre - mob.position
        return ahead.x * self._approach.x + ahead.z * self._approach.z < 0


@dataclass(kw_only=True)
class OpenDoor(DoorInteract):
    """Open a door that is in the way, and shut it afterwards. It needs `can_open_doors`."""

    close_door_after: bool = True
    close_delay: int = 20
    """Counted from when it has passed. It never shuts a door on anybody."""
    timeout: int = 100
    """After this long it shuts the door even if it has not gone through."""

    _is_done = False

    def may_handle(self, mob: Mob) -> bool:
        return mob.navigator.can_open_doors

    def start(self, mob: Mob) -> None:
        self._shut_at = mob.now + self.timeout
        swung = mob.host.set_door_open(self.door, True)
        self._is_done = not (swung and self.close_door_after)

    def can_continue(self, mob: Mob) -> bool:
        return not self._is_done and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        if self._is_done or not mob.host.is_door_open(self.door):
            self._is_done = True
        elif mob.navigator.door_ahead not in (None, self.door):
            self._is_done = True
            shut_if_clear(mob.host, self.door)
        elif mob.now >= self._shut_at:
            self._is_done = shut_if_clear(mob.host, self.door)
        elif self.has_passed(mob):
            self._shut_at = min(self._shut_at, mob.now + self.close_delay)
        return None if self._is_done else Sleep(_PASSAGE_CHECK_TICKS)

    def stop(self, mob: Mob) -> None:
        self._is_done = False


@dataclass(kw_only=True)
class BreakDoor(DoorInteract):
    """Batter down a door that is in the way, on hard difficulty. It needs `can_break_doors`."""

    interval: float = 9
    break_time: int = 240

    def may_handle(self, mob: Mob) -> bool:
        return mob.host.difficulty is Difficulty.HARD and mob.host.rules.mob_griefing

    def start(self, mob: Mob) -> None:
        self._breaks_at, self._knock_at = mob.now + self.break_time, mob.now
        self._crack(mob, self.break_time)

    def can_continue(self, mob: Mob) -> bool:
        is_shut = super().can_continue(mob) and not mob.host.is_door_open(self.door)
        near = mob.distance_to(self.door.bottom_centre) <= _KNOCKING_RANGE
        return is_shut and near and self.may_handle(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.now >= self._breaks_at:
            mob.host.play_sound("mob.zombie.woodbreak", self.door.centre)
            mob.host.destroy_block(self.door)
            return None
        if mob.now >= self._knock_at:
            self._knock_at = mob.now + _KNOCK_TICKS
            mob.host.play_sound("mob.zombie.wood", self.door.centre)
            mob.animate(Animation.SWING_ARM)
        return Sleep(min(self._knock_at, self._breaks_at) - mob.now)

    def stop(self, mob: Mob) -> None:
        self._crack(mob, None)

    def _crack(self, mob: Mob, ticks: int | None) -> None:
        for half in (self.door, self.door.beside(Face.UP)):
            mob.host.show_cracks(half, ticks)


@dataclass(kw_only=True)
class RestrictOpenDoor(Goal):
    """Once indoors at night or in the rain, go through no doorway, even an open one."""

    wakes_on = Signal.NIGHT | Signal.RAINING
    interval: float = 30

    def can_start(self, mob: Mob) -> bool:
        return wants_shelter(mob) and is_indoors(mob)

    def start(self, mob: Mob) -> None:
        mob.navigator.can_pass_doors = False

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(_SHELTER_CHECK_TICKS)

    def stop(self, mob: Mob) -> None:
        mob.navigator.can_pass_doors = mob.type.in_states(*mob.states).navigation.can_pass_doors
