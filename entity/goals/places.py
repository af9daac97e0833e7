"""Going to one place, and keeping away from others."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.goals.hooks import Hook, still_has
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.items import full_name

_FLIGHT_XZ, _FLIGHT_Y = 16, 7
_FARTHEST_SEARCH = 64
_SPRINT_DISTANCE = 7.0
_GLANCE_BACK = Sleep(10, Signal.PATH_ENDED)
_ON_THE_DOORSTEP = 1.0


@dataclass(kw_only=True)
class GoHome(Goal):
    """Now and then, go all the way to its `home`."""

    controls = Control.MOVE
    interval: float = 360
    speed_multiplier: float = 1.0
    goal_radius: float = 0.5
    on_home: Hook | None = None
    on_failed: Hook | None = None
    """Called if it finds no way there."""

    def can_start(self, mob: Mob) -> bool:
        return mob.home is not None and (self.on_home is not None or not self._is_home(mob))

    def start(self, mob: Mob) -> None:
        assert mob.home is not None
        self._is_done = False
        mob.navigator.move_to(mob.home, self.speed_multiplier, within=self.goal_radius)

    def can_continue(self, mob: Mob) -> bool:
        return mob.home is not None and not self._is_done

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.navigator.travelling:
            return Sleep(until=Signal.PATH_ENDED)
        self._is_done = True
        if hook := self.on_home if self._is_home(mob) else self.on_failed:
            hook(mob)
        return None

    def _is_home(self, mob: Mob) -> bool:
        near = self.goal_radius + _ON_THE_DOORSTEP
        return mob.home is not None and mob.distance_to(mob.home) <= near


@dataclass(kw_only=True)
class AvoidBlock(Goal):
    """Run from blocks of some kinds, faster while they are close."""

    controls = Control.MOVE
    blocks: Collection[str] = ()
    interval: float = 15
    search_range: int = 8
    search_height: int = 4
    walk_speed_multiplier: float = 1.0
    sprint_speed_multiplier: float = 1.0
    on_escape: Hook | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.blocks = tuple(map(full_name, as_names(self.blocks)))
        if max(self.search_range, self.search_height) > _FARTHEST_SEARCH:
            raise ValueError(f"search_range and search_height are at most {_FARTHEST_SEARCH}")

    def can_start(self, mob: Mob) -> bool:
        pos = mob.senses.nearest_block(self.blocks, self.search_range, self.search_height)
        if pos is None:
            return False
        self._menace = pos.centre
        self._spot = mob.senses.random_spot(_FLIGHT_XZ, _FLIGHT_Y, away_from=self._menace)
        return self._spot is not None

    def start(self, mob: Mob) -> None:
        assert self._spot is not None
        mob.set_flag(Flag.AVOIDING_BLOCK)
        mob.navigator.move_to(self._spot, self.walk_speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        return mob.navigator.travelling

    def tick(self, mob: Mob) -> Sleep:
        close = mob.distance_to(self._menace) < _SPRINT_DISTANCE
        speed = self.sprint_speed_multiplier if close else self.walk_speed_multiplier
        mob.navigator.speed_multiplier = speed
        return _GLANCE_BACK

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.AVOIDING_BLOCK, False)
        if self.on_escape and mob.navigator.arrived and still_has(mob, self):
            self.on_escape(mob)
