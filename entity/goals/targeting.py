"""Goals that choose whom to attack. They belong in a type's `target_goals`."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.effects import EffectType
from wildrock.entity.mob import FORGET_UNSEEN_TICKS, Mob
from wildrock.entity.signals import Signal, Sleep

_UNTIL_LOST = Sleep(until=Signal.TARGET_LOST)
_INVISIBLE_RANGE = 2.0
"""How close an invisible actor may come unnoticed."""


@dataclass(kw_only=True)
class TargetGoal(Goal):
    """Holds a target until it is lost. A subclass need only say how to find one."""

    controls = Control.TARGET
    must_see_forget_duration: int = FORGET_UNSEEN_TICKS

    @abstractmethod
    def find_target(self, mob: Mob) -> Actor | None: ...

    def can_start(self, mob: Mob) -> bool:
        self._found = self.find_target(mob)
        return self._found is not None and mob.can_target(self._found)

    def start(self, mob: Mob) -> None:
        mob.forget_unseen_after = self.must_see_forget_duration
        mob.target = self._found

    def can_continue(self, mob: Mob) -> bool:
        return mob.target is not None and not mob.senses.target_lost

    def tick(self, mob: Mob) -> Sleep | None:
        # With no target, a handler has vetoed it, and the goal must stop on the next tick.
        return _UNTIL_LOST if mob.target else None


@dataclass(kw_only=True)
class HurtByTarget(TargetGoal):
    """Turn on whoever attacked it last."""

    wakes_on = Signal.HURT
    alert_same_type: bool = False

    _avenged_blow_at = -1

    def find_target(self, mob: Mob) -> Actor | None:
        return mob.attacker if mob.hurt_at != self._avenged_blow_at else None

    def start(self, mob: Mob) -> None:
        super().start(mob)
        if self.alert_same_type and mob.target is not None:
            for ally in mob.senses.nearby(mob.follow_range, "mob"):
                idle = isinstance(ally, Mob) and ally.target is None and ally.attacker is None
                if idle and ally.identifier == mob.identifier and ally is not mob.target:
                    assert isinstance(ally, Mob)
                    ally.alert(mob.target)

    def can_continue(self, mob: Mob) -> bool:
        # Stopping for a new attacker lets the same pass start again on them.
        newcomer = self.find_target(mob)
        switching = newcomer is not None and newcomer is not mob.target and mob.can_target(newcomer)
        return not switching and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        self._avenged_blow_at = mob.hurt_at or 0
        return super().tick(mob)


@dataclass(kw_only=True)
class NearestAttackableTarget(TargetGoal):
    """Hunt the nearest actor of some families."""

    families: Collection[str] = ("player",)
    within_radius: float | None = None
    """At most the mob's follow range, which is the default."""
    must_see: bool = True
    """Whether it must see a target to take it."""
    interval: float = 10

    def __post_init__(self) -> None:
        self.families = (self.families,) if isinstance(self.families, str) else (*self.families,)
        if self.families == ("player",):
            self.wakes_on = Signal.PLAYER_NEAR

    def find_target(self, mob: Mob) -> Actor | None:
        def is_prey(actor: Actor) -> bool:
            if not mob.can_target(actor):
                return False
            hidden = actor.effect_level(EffectType.INVISIBILITY) > 0
            if hidden and mob.distance_to(actor) > _INVISIBLE_RANGE:
                return False
            return not self.must_see or mob.senses.can_see(actor)

        radius = min(self.within_radius or mob.follow_range, mob.follow_range)
        return mob.senses.nearest(radius, self.families, is_prey)
