"""Goals in which a mob holds a pose for a time."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.combat.damage import Cause
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.components.pain import Pain
from wildrock.entity.goals.hooks import Hook, MobTest, Span, check_span, postpone, still_has
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep

_DISTURBANCES = Signal.HURT | Signal.HAS_TARGET | Signal.HAS_RIDER | Signal.IN_WATER
_LEAD_CHECK_TICKS = 20


@dataclass(kw_only=True)
class TimerFlag(Goal):
    """Show a flag for a while, again and again. The cooldown comes before the first time too."""

    flag: Flag = Flag.TIMER_FLAG_1
    duration_range: Span = (40, 40)
    cooldown_range: Span = (200, 200)
    on_start: Hook | None = None
    on_end: Hook | None = None
    """Also called if it is interrupted, but not if it is taken away."""

    _has_waited = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("duration_range", self.duration_range)
        check_span("cooldown_range", self.cooldown_range)

    def can_start(self, mob: Mob) -> bool:
        if self._has_waited or not any(self.cooldown_range):
            return True
        self._has_waited = True
        postpone(mob, self, mob.random.randint(*self.cooldown_range))
        return False

    def start(self, mob: Mob) -> None:
        self._until = mob.now + mob.random.randint(*self.duration_range)
        mob.set_flag(self.flag)
        if self.on_start:
            self.on_start(mob)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._until - mob.now)

    def stop(self, mob: Mob) -> None:
        self.cooldown = mob.random.randint(*self.cooldown_range)
        mob.set_flag(self.flag, False)
        if self.on_end and still_has(mob, self):
            self.on_end(mob)


@dataclass(kw_only=True)
class RandomLookAroundAndSit(Goal):
    """Now and then, sit down and gaze about, until it is hurt, ridden or has a target."""

    controls = Control.MOVE | Control.LOOK
    interval: float = 150
    look_count: Span = (1, 2)
    look_time: Span = (20, 40)
    angle_of_view: float = 60.0
    continue_if_leashed: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("look_count", self.look_count)
        check_span("look_time", self.look_time)
        if self.angle_of_view > 360:
            raise ValueError(f"angle_of_view is at most 360 degrees, not {self.angle_of_view}")

    def can_start(self, mob: Mob) -> bool:
        return mob.on_ground and self._is_at_ease(mob)

    def start(self, mob: Mob) -> None:
        looks = mob.random.randint(*self.look_count)
        self._until = mob.now + looks * mob.random.randint(*self.look_time)
        mob.set_flag(Flag.SITTING)
        mob.look_control.look_around(self.angle_of_view, self.look_time, 0)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until and self._is_at_ease(mob)

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(min(self._until - mob.now, _LEAD_CHECK_TICKS), _DISTURBANCES)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.SITTING, False)

    def _is_at_ease(self, mob: Mob) -> bool:
        is_led = Flag.LEASHED in mob.looks.flags and not self.continue_if_leashed
        return not (is_led or mob.senses.holds(_DISTURBANCES))


@dataclass(kw_only=True)
class PlayDead(Goal):
    """When hurt, sometimes lie still, so that those who hunt it lose interest. Needs Pain."""

    controls = Control.MOVE | Control.LOOK | Control.JUMP
    wakes_on = Signal.IN_PAIN
    duration: int = 200
    damage_sources: Collection[Cause] = tuple(Cause)
    random_start_chance: float = 1.0
    random_damage_range: Span = (0, 0)
    """A blow counts if it is above a number drawn from this."""
    force_below_health: float = 0.0
    """With less health than this, every blow does it."""
    apply_regeneration: bool = False
    when: MobTest | None = None

    _weighed_at = -1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("random_damage_range", self.random_damage_range)

    def can_start(self, mob: Mob) -> bool:
        pain = mob.get(Pain)
        if pain is None or pain.damage is None or pain.felt_at == self._weighed_at:
            return False
        self._weighed_at, dice = pain.felt_at, mob.random
        if pain.damage.cause not in self.damage_sources or (self.when and not self.when(mob)):
            return False
        is_hard = pain.damage.amount > dice.randint(*self.random_damage_range)
        is_desperate = mob.health < self.force_below_health
        return is_desperate or (is_hard and dice.random() < self.random_start_chance)

    def start(self, mob: Mob) -> None:
        self._until = mob.now + self.duration
        mob.set_flag(Flag.PLAYING_DEAD)
        mob._columns.targetable[mob._row] = False
        if self.apply_regeneration and self.duration:
            mob.add_effect(Effect(EffectType.REGENERATION, self.duration))

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._until

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(self._until - mob.now)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.PLAYING_DEAD, False)
        if mob.alive:
            mob._columns.targetable[mob._row] = True
