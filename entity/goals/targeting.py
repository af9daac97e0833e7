"""Goals that choose whom to attack. They belong in a type's `target_goals`."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.checks import as_names
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.goals.reach import can_reach
from wildrock.entity.mob import FORGET_UNSEEN_TICKS, Mob
from wildrock.entity.signals import Signal, Sleep, Watch

_UNTIL_LOST = Sleep(until=Signal.TARGET_LOST)
_INVISIBLE_RANGE = 2.0
"""How close an invisible actor may come unnoticed."""
_FARTHEST_PREY = 256
_NEVER_FORGET = 2**31 - 1
_FULL_LIGHT = 15
_CALMING_TICKS = 200


@dataclass(kw_only=True)
class TargetGoal(Goal):
    """Holds a target until it is lost. A subclass need only say how to find one."""

    controls = Control.TARGET
    within_radius: float | None = None
    """The farthest that a new target may be."""
    must_see: bool = False
    """Whether it must see a target to take it."""
    must_reach: bool = False
    """Whether a path must lead to a target for it to be taken."""
    excluded_families: Collection[str] = ()
    where: Callable[[Mob, Actor], bool] | None = None
    """Any other test of a candidate."""
    must_see_forget_duration: int = FORGET_UNSEEN_TICKS
    """How long a target may stay out of sight."""
    attack_owner: bool = False
    """Whether its owner and their other pets are fair game."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.where is None or callable(self.where)):
            raise TypeError(f"where is a function of a mob and an actor, not {self.where!r}")
        self.excluded_families = as_names(self.excluded_families)
        self._unreachable_until: dict[int, int] = {}

    @abstractmethod
    def find_target(self, mob: Mob) -> Actor | None: ...

    def can_attack(self, mob: Mob, actor: Actor) -> bool:
        """Whether an actor passes every test."""
        return (
            actor is not mob
            and self._is_fair_game(mob, actor)
            and actor.families.isdisjoint(self.excluded_families)
            and (self.within_radius is None or mob.distance_to(actor) <= self.within_radius)
            and (self.where is None or self.where(mob, actor))
            and (not self.must_see or mob.senses.can_see(actor))
            and (not self.must_reach or can_reach(mob, actor, self._unreachable_until))
        )

    def can_start(self, mob: Mob) -> bool:
        self._found = self.find_target(mob)
        return self._found is not None and self.can_attack(mob, self._found)

    def start(self, mob: Mob) -> None:
        mob.forget_unseen_after = self.must_see_forget_duration
        mob.target = self._found

    def can_continue(self, mob: Mob) -> bool:
        target = mob.target
        return target is not None and not mob.senses.target_lost and self._is_fair_game(mob, target)

    def tick(self, mob: Mob) -> Sleep | None:
        # With no target, a handler has vetoed it, and the goal must stop on the next tick.
        return _UNTIL_LOST if mob.target else None

    def _is_fair_game(self, mob: Mob, actor: Actor) -> bool:
        if self.attack_owner and mob.owner_id is not None:
            return actor.targetable and mob._spared.get(actor.runtime_id, 0) <= mob.now
        return mob.can_target(actor)


@dataclass(kw_only=True)
class HurtByTarget(TargetGoal):
    """Turn on whoever attacked it last."""

    wakes_on = Signal.HURT
    alert_same_type: bool = False
    """Whether the idle mobs of its type and owner within its follow range join in."""

    _avenged_blow_at = -1

    def find_target(self, mob: Mob) -> Actor | None:
        return mob.attacker if mob.hurt_at != self._avenged_blow_at else None

    def start(self, mob: Mob) -> None:
        super().start(mob)
        if not self.alert_same_type or (enemy := mob.target) is None:
            return
        for ally in mob.senses.nearby(mob.follow_range, mob.families):
            if not isinstance(ally, Mob) or ally is enemy or ally.target or ally.attacker:
                continue
            if (ally.identifier, ally.owner_id) == (mob.identifier, mob.owner_id):
                ally.alert(enemy)

    def can_continue(self, mob: Mob) -> bool:
        # Stopping for a new attacker lets the same pass start again on them.
        newcomer = self.find_target(mob)
        if newcomer is not None and newcomer is not mob.target and self.can_attack(mob, newcomer):
            return False
        return super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        self._avenged_blow_at = mob.hurt_at or 0
        return super().tick(mob)


@dataclass(kw_only=True)
class NearestAttackableTarget(TargetGoal):
    """Hunt the nearest actor of some families."""

    wakes_on = Signal.PREY_NEAR
    families: Collection[str] = ("player",)
    within_radius: float | None = None
    """At most the mob's follow range, which is the default."""
    must_see: bool = True
    """False finds prey through walls, and never forgets it for being out of sight."""
    max_light: int = _FULL_LIGHT
    """Where it is brighter it starts no hunt, and gives one up within ten seconds."""
    interval: float = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        self.families = as_names(self.families)
        if not self.families:
            raise ValueError('families needs at least one name, such as "player" or "mob"')

    @property
    def watches(self) -> Sequence[Watch]:
        radius = min(self.within_radius or _FARTHEST_PREY, _FARTHEST_PREY)
        return (Watch(Signal.PREY_NEAR, radius, self.families),)

    def find_target(self, mob: Mob) -> Actor | None:
        if self._is_dazzled(mob):
            return None
        radius = min(self.within_radius or mob.follow_range, mob.follow_range)
        return mob.senses.nearest(radius, self.families, lambda prey: self.can_attack(mob, prey))

    def can_attack(self, mob: Mob, actor: Actor) -> bool:
        hidden = actor.effect_level(EffectType.INVISIBILITY) > 0
        if hidden and mob.distance_to(actor) > _INVISIBLE_RANGE:
            return False
        return super().can_attack(mob, actor)

    def start(self, mob: Mob) -> None:
        if self.must_see:
            super().start(mob)
        else:
            mob.forget_unseen_after, mob.target = _NEVER_FORGET, self._found

    def can_continue(self, mob: Mob) -> bool:
        return super().can_continue(mob) and not self._is_dazzled(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.target and self.max_light < _FULL_LIGHT:
            return Sleep(_CALMING_TICKS, Signal.TARGET_LOST)
        return super().tick(mob)

    def _is_dazzled(self, mob: Mob) -> bool:
        return self.max_light < _FULL_LIGHT and mob.host.light(mob.eye_position) > self.max_light
