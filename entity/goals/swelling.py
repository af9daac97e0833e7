"""How a creeper decides to go off."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.components.exploding import Explode
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Watch


@dataclass(kw_only=True)
class Swell(Goal):
    """Stand still with the fuse of its Explode lit, for as long as the target is near and seen."""

    controls = Control.MOVE
    wakes_on = Signal.TARGET_NEAR
    start_distance: float = 3.0
    stop_distance: float = 7.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.stop_distance < self.start_distance:
            raise ValueError("stop_distance of a Swell must be at least its start_distance")

    @property
    def watches(self) -> Sequence[Watch]:
        return (Watch(Signal.TARGET_NEAR, self.start_distance),)

    def can_start(self, mob: Mob) -> bool:
        return _sees_target_within(mob, self.start_distance) and mob.get(Explode) is not None

    def can_continue(self, mob: Mob) -> bool:
        return _sees_target_within(mob, self.stop_distance)

    def tick(self, mob: Mob) -> None:
        # Not in `start`, because a change of state may bring another charge.
        if charge := mob.get(Explode):
            charge.light(mob)

    def stop(self, mob: Mob) -> None:
        if charge := mob.get(Explode):
            charge.put_out(mob)


def _sees_target_within(mob: Mob, distance: float) -> bool:
    target = mob.target
    if target is None or not mob.senses.holds(Signal.TARGET_VISIBLE):
        return False
    return mob.distance_to(target) <= distance
