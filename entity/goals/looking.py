"""Goals that turn a mob's head."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.ai.staggering import staggered
from wildrock.entity.checks import as_names
from wildrock.entity.goals.hooks import check_span
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep, Watch

_RANGE_CHECK_TICKS = 10
_LONGEST_SPELL = 300
"""With no player near, one run makes glance after glance, which costs no Python. It must end at
some time, to give goals of its own priority their turn."""


@dataclass(kw_only=True)
class LookAtPlayer(Goal):
    """Now and then, watch a player, or an actor of other families, who is close."""

    controls = Control.LOOK
    wakes_on = Signal.PLAYER_NEAR
    families: Collection[str] = ("player",)
    interval: float = 150
    look_distance: float = 8.0
    look_time: tuple[int, int] = (40, 80)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("look_time", self.look_time)
        self.families = as_names(self.families)
        if self.families != ("player",):
            self.wakes_on = Signal.FRIEND_NEAR

    @property
    def watches(self) -> Sequence[Watch]:
        if self.wakes_on is not Signal.FRIEND_NEAR:
            return ()
        return (Watch(Signal.FRIEND_NEAR, self.look_distance, self.families),)

    def find_sight(self, mob: Mob) -> Actor | None:
        """Whom to watch."""
        return mob.senses.nearest(self.look_distance, self.families)

    def can_start(self, mob: Mob) -> bool:
        self._watched = self.find_sight(mob)
        return self._watched is not None

    def start(self, mob: Mob) -> None:
        assert self._watched is not None
        self._until = mob.now + mob.random.randint(*self.look_time)
        mob.look_control.look_at(self._watched)

    def can_continue(self, mob: Mob) -> bool:
        watched = self._watched
        assert watched is not None
        in_range = watched.alive and mob.distance_to(watched) <= self.look_distance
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

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.angle_of_view > 360:
            raise ValueError(f"angle_of_view is at most 360 degrees, not {self.angle_of_view}")
        check_span("look_time", self.look_time)

    def can_start(self, mob: Mob) -> bool:
        return True

    def start(self, mob: Mob) -> None:
        self._until = mob.now + mob.random.randint(*self.look_time)
        self._until_unwatched = max(self._until, mob.now + staggered(mob, _LONGEST_SPELL))
        mob.look_control.look_around(self.angle_of_view, self.look_time, self.interval)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._end(mob)

    def tick(self, mob: Mob) -> Sleep:
        end = self._end(mob)
        return Sleep(end - mob.now, Signal.NONE if end == self._until else Signal.PLAYER_NEAR)

    def _end(self, mob: Mob) -> int:
        return self._until if mob.senses.holds(Signal.PLAYER_NEAR) else self._until_unwatched
