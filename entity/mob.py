"""An entity with a mind: what goals are given to work with."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, cast

from wildrock.entity.actor import Actor
from wildrock.entity.ai.controls import JumpControl, LookControl, MoveControl
from wildrock.entity.ai.goal import Control
from wildrock.entity.ai.navigator import AVOIDED_WATER_COST, WATER_COST, Navigator
from wildrock.entity.ai.selector import GoalSelector
from wildrock.entity.ai.senses import Senses
from wildrock.entity.bodies import Setting
from wildrock.entity.damage import Damage
from wildrock.entity.entity import Entity
from wildrock.entity.events import EntityTarget
from wildrock.entity.kernels import body
from wildrock.entity.kernels.senses import watch_target
from wildrock.entity.reports import Animation, LookChanged
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.geometry import Point, Vec3

if TYPE_CHECKING:
    from wildrock.entity.behaviours.mob import MobBehaviour
    from wildrock.entity.host import Host

FORGET_UNSEEN_TICKS = 60
SPARE_TICKS = 100

_MOVE, _LOOK, _TARGET = int(Control.MOVE), int(Control.LOOK), int(Control.TARGET)
_TARGET_SIGNALS = body.HAS_TARGET | body.TARGET_VISIBLE | body.TARGET_IN_REACH | body.TARGET_LOST


class Mob(Entity):
    speed = Setting[float]("speed")
    """Starts as its type's."""
    follow_range = Setting[float]("notice_range")
    forget_unseen_after = Setting[int]("forget_after")
    """How many ticks its target may be out of sight before it counts as lost."""

    def __init__(
        self, host: Host, behaviour: MobBehaviour, position: Point, unique_id: int
    ) -> None:
        super().__init__(host, behaviour, position, unique_id)
        self.type = kind = behaviour.type
        self.random = host.random
        self.navigator = Navigator(self)
        self.move_control = MoveControl(self)
        self.look_control = LookControl(self)
        self.jump_control = JumpControl(self)
        self.senses = Senses(self)
        self.goals = GoalSelector(self)
        self.target_goals = GoalSelector(self)
        self._target: Actor | None = None
        self._spared: dict[int, int] = {}

        self.speed, self.follow_range = kind.speed, kind.follow_range
        self.forget_unseen_after = FORGET_UNSEEN_TICKS
        columns, row = self._columns, self._row
        columns.motion[row] = body.FIXED if kind.physics.fixed else body.WALKING
        columns.breathes[row], columns.has_gills[row] = True, kind.breathes_water
        columns.signals[row] |= body.PATH_ENDED
        columns.burns_in_daylight[row] = kind.burns_in_daylight
        columns.water_cost[row] = AVOIDED_WATER_COST if kind.avoids_water else WATER_COST
        for priority, goal in kind.goals:
            self.goals.add(priority, goal.copy())
        for priority, goal in kind.target_goals:
            self.target_goals.add(priority, goal.copy())

    @property
    def target(self) -> Actor | None:
        """Whom it is attacking. Setting it asks EntityTarget handlers first."""
        return self._target

    @target.setter
    def target(self, target: Actor | None) -> None:
        if target is self._target:
            return
        if target is not None and not self.host.events.publish(EntityTarget(self, target)):
            still_spared = {key: until for key, until in self._spared.items() if until > self.now}
            self._spared = still_spared | {target.runtime_id: self.now + SPARE_TICKS}
            return
        self._target = target
        columns, row = self._columns, self._row
        columns.signals[row] &= ~_TARGET_SIGNALS
        columns.seen_ticks[row] = columns.unseen_ticks[row] = 0
        if target is not None and not self.removed:
            columns.target_id[row], columns.target_row[row] = target.runtime_id, target._row
            columns.signals[row] |= body.HAS_TARGET
            watch_target(self.host._grid, columns.records, row)
        self.goals._rouse()
        self.target_goals._rouse()
        self.host._report(LookChanged(self))

    def can_target(self, actor: Actor) -> bool:
        """Whether it is targetable, and no handler has forbidden it in the last 100 ticks."""
        return actor.targetable and self._spared.get(actor.runtime_id, 0) <= self.now

    def attack(self, victim: Actor) -> bool:
        """Swing at a victim with its type's `attack_damage`. Returns whether the blow landed."""
        self.animate(Animation.SWING_ARM)
        return self.strike(victim, self.type.attack_damage)

    def shoot(
        self, projectile: str, at: Actor | Point, *, speed: float = 1.6, spread: float = 0.0
    ) -> Entity:
        """Launch a projectile so that it drops onto its mark. `spread` is the error in radians."""
        if isinstance(at, Actor):
            at = at.position + (0.0, at.dimensions.height / 2, 0.0)
        entities, start = self.host.entities, self.eye_position
        behaviour = entities.registry.require(projectile)
        offset = Vec3(*at) - start
        flight_ticks = math.hypot(offset.x, offset.z) / speed
        fall = behaviour.physics.gravity * flight_ticks * (flight_ticks + 1) / 2
        gauss = self.random.gauss
        aim = (offset + (0.0, fall, 0.0)).normalized()
        aim += (gauss(0.0, spread), gauss(0.0, spread), gauss(0.0, spread))
        return entities.launch(behaviour, start, aim.normalized() * speed, owner=self)

    def alert(self, attacker: Actor) -> None:
        """React as if this actor had just hurt it."""
        self._blame(attacker)
        self._startle()

    def _survived(self, damage: Damage) -> None:
        self._startle()
        super()._survived(damage)

    def _think(self, now: int) -> Sleep:
        targets, goals = self.target_goals, self.goals
        lost = self._target is not None and self._senses(body.TARGET_LOST)
        if lost and not (targets._holds(_TARGET) or goals._holds(_TARGET)):
            self.target = None  # It was set by hand, so no goal will drop it.
        targets._tick(now)
        goals._tick(now)
        listens = targets._listens | goals._listens | body.TARGET_LOST
        return Sleep(min(targets._wake_at, goals._wake_at) - now, cast(Signal, listens))

    def _stop_goals(self) -> None:
        self.goals._stop_running()
        self.target_goals._stop_running()

    def _startle(self) -> None:
        self.goals._rouse(urgent=True)
        self.target_goals._rouse(urgent=True)

    def _release(self, controls: int) -> None:
        """Let go of what a goal that has stopped was driving."""
        if controls & _MOVE:
            self.navigator.stop()
        if controls & _LOOK:
            self.look_control.look_ahead()
        if controls & _TARGET:
            self.target = None

    def _shut_down(self) -> None:
        self.goals._clear()
        self.target_goals._clear()
        self._release(_MOVE | _LOOK | _TARGET)
