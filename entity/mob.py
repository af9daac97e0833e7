"""An entity with a mind: what goals are given to work with."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from nbtlib import Compound

from wildrock.entity.actor import Actor, check_actor, checked_position
from wildrock.entity.ai.controls import JumpControl, LookControl, MoveControl
from wildrock.entity.ai.goal import Control
from wildrock.entity.ai.navigator import Navigator
from wildrock.entity.ai.selector import GoalHandle, GoalSelector
from wildrock.entity.ai.senses import Senses
from wildrock.entity.appearance.reports import Animation, LookChanged, TargetChanged
from wildrock.entity.combat.ballistics import aim
from wildrock.entity.combat.damage import Damage
from wildrock.entity.combat.weapons import weapon_bonus
from wildrock.entity.component import Component
from wildrock.entity.engine.bodies import Setting
from wildrock.entity.entity import Entity
from wildrock.entity.equipment import Equipment, Slot
from wildrock.entity.events import EntityTarget
from wildrock.entity.forms import shaping
from wildrock.entity.forms.component_set import ComponentSet
from wildrock.entity.kernels import body
from wildrock.entity.kernels.senses import watch_target
from wildrock.entity.loot import LootContext
from wildrock.entity.saves import mob_record
from wildrock.entity.signals import Sleep
from wildrock.entity.state import BABY
from wildrock.world.faults import PLUGIN_FAULTS
from wildrock.world.geometry import Point, Vec3
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.behaviour import Behaviour
    from wildrock.entity.behaviours.mob import MobBehaviour
    from wildrock.entity.host import Host
    from wildrock.entity.player_actor import PlayerActor
    from wildrock.entity.registry import MobChange


_C = TypeVar("_C", bound=Component)

FORGET_UNSEEN_TICKS = 60
SPARE_TICKS = 100

_MOVE, _LOOK, _TARGET = int(Control.MOVE), int(Control.LOOK), int(Control.TARGET)
_TARGET_SIGNALS = body.HAS_TARGET | body.TARGET_VISIBLE | body.TARGET_IN_REACH | body.TARGET_LOST


class Mob(Entity):
    __slots__ = (
        "_attack_damage", "_components", "_form", "_handles", "_home", "_home_radius", "_owner_id",
        "_revision", "_saved_facts", "_spared", "_states", "_target", "equipment", "goals",
        "jump_control", "look_control", "move_control", "navigator", "parent_ids", "random",
        "senses", "target_goals", "type",
    )  # fmt: skip

    speed = Setting[float]("speed")
    """Starts as its type's."""
    follow_range = Setting[float]("notice_range")
    forget_unseen_after = Setting[int]("forget_after")
    """How many ticks its target may be out of sight before it counts as lost."""
    _changes: tuple[tuple[str, MobChange], ...] = ()
    """What plugins, by name, have done to the type of this one mob."""
    _stakes = ("_revision", "_looks", "_owner_id", "_home")

    def __init__(
        self, host: Host, behaviour: MobBehaviour, position: Point, unique_id: int
    ) -> None:
        self._revision = 0
        """Rises when its states, components or equipment change, and when a player uses it."""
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
        self.equipment = Equipment(self)
        self.attack_damage = kind.attack_damage
        self._home: Vec3 | None = None
        self._home_radius = math.inf
        self.parent_ids: tuple[int, ...] = ()
        """The unique ids of those that it was born to."""
        self._owner_id: int | None = None
        self._states: tuple[str, ...] = ()
        self._form = kind
        """Its type, as its states have changed it."""
        self._handles: dict[tuple[bool, int], GoalHandle] = {}
        self._components = ComponentSet(self)
        self._target: Actor | None = None
        self._spared: dict[int, int] = {}
        self._saved_facts: object = None
        """What `mob_record` last wrote its own fields from."""

        self.speed, self.follow_range = kind.speed, kind.follow_range
        self.forget_unseen_after = FORGET_UNSEEN_TICKS
        columns, row = self._columns, self._row
        host.entities._set_physics(self, kind.physics, walks=True)
        columns.breathes[row], columns.has_gills[row] = True, kind.breathes_water
        columns.signals[row] |= body.PATH_ENDED
        self._expose_to_sun()
        columns.needs_water[row] = not kind.breathes_air
        self.navigator._configure(kind.navigation)
        if kind.held_item:
            self.equipment[Slot.HAND] = ItemStack(kind.held_item)
        self._take_states(
            kind._after_entering((), *(name for name, s in kind.states.items() if s.initial))
        )

    @property
    def attack_damage(self) -> float:
        """Starts as its type's."""
        return self._attack_damage

    @attack_damage.setter
    def attack_damage(self, amount: float) -> None:
        if not 0 <= amount < math.inf:
            raise ValueError(f"attack_damage must be finite, and 0 or more, not {amount}")
        self._attack_damage = amount

    @property
    def states(self) -> tuple[str, ...]:
        """The states that it is in, in the order in which it entered them."""
        return self._states

    @property
    def is_baby(self) -> bool:
        return self._is_in(BABY)

    def enter(self, state: str) -> None:
        """Take on one of its type's states at once. Goals that this takes away are stopped."""
        if state not in self._states:
            self._take_states(self.type._after_entering(self._states, state))

    def leave(self, state: str) -> None:
        self.type._state(state)
        if state in self._states:
            self._take_states(tuple(name for name in self._states if name != state))

    def get(self, kind: type[_C]) -> _C | None:
        """Its component of a class, if it has one in its present states."""
        for component in self._components._present:
            if isinstance(component, kind):
                return component
        return None

    @property
    def owner_id(self) -> int | None:
        """Its owner's `unique_id`. It is saved."""
        return self._owner_id

    @owner_id.setter
    def owner_id(self, unique_id: int | None) -> None:
        if not (unique_id is None or (isinstance(unique_id, int) and abs(unique_id) < 2**63)):
            raise ValueError(f"owner_id is a player's unique_id or None, not {unique_id!r}")
        self.host._check_thread()
        self._owner_id = unique_id
        self._columns.keeper_id[self._row] = unique_id or 0
        self.host._report(LookChanged(self))

    @property
    def owner(self) -> Actor | None:
        """Its owner, while they are in the world."""
        return None if self._owner_id is None else self.host.entities.by_unique_id(self._owner_id)

    @property
    def home(self) -> Vec3 | None:
        """Where it belongs. It is saved, as is `home_radius`."""
        return self._home

    @home.setter
    def home(self, home: Point | None) -> None:
        self._home = None if home is None else checked_position(home)
        self.navigator._keep_within(self._home, self._home_radius)

    @property
    def home_radius(self) -> float:
        """Its random spots stay within this, and beyond it Signal.OUTSIDE_HOME holds."""
        return self._home_radius

    @home_radius.setter
    def home_radius(self, radius: float) -> None:
        if not radius > 0:
            raise ValueError(f"home_radius must be above 0, not {radius}")
        self._home_radius = radius
        self.navigator._keep_within(self._home, radius)

    def within_home(self, point: Point) -> bool:
        """True anywhere if it has no home."""
        return self.home is None or math.dist(self.home, point) <= self.home_radius

    @property
    def target(self) -> Actor | None:
        """Whom it is attacking. Setting it asks EntityTarget handlers first."""
        return self._target

    @target.setter
    def target(self, target: Actor | None) -> None:
        if target is self._target:
            return
        self.host._check_thread()
        check_actor(target, "a target")
        events = self.host.events
        if target is not None and not events.publish(EntityTarget(mob=self, target=target)):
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
        self.host._report(TargetChanged(self, target))
        self._components.tell("on_target", target)

    def can_target(self, actor: Actor) -> bool:
        """Whether it is targetable, is neither its owner nor their pet, and no handler has
        forbidden it in the last 100 ticks."""
        owner_id = self._owner_id
        if owner_id is not None and (
            actor is self.owner or (isinstance(actor, Mob) and actor._owner_id == owner_id)
        ):
            return False
        return actor.targetable and self._spared.get(actor.runtime_id, 0) <= self.now

    def attack(self, victim: Actor) -> bool:
        """Swing at a victim with its `attack_damage` and weapon. Returns whether that landed."""
        self.animate(Animation.SWING_ARM)
        landed = self.strike(victim, self.attack_damage + weapon_bonus(self.equipment[Slot.HAND]))
        if landed:
            self._components.tell("on_attack", victim)
        return landed

    def shoot(
        self,
        projectile: str | Behaviour,
        at: Actor | Point,
        *,
        speed: float = 1.6,
        spread: float = 0.0,
        start: Point | None = None,
    ) -> Entity:
        """Launch a projectile so that it drops onto its mark, from its eyes unless from `start`.

        `spread` is the error in radians.
        """
        if isinstance(at, Actor):
            at = at.position + (0.0, at.dimensions.height / 2, 0.0)
        entities, start = self.host.entities, start or self.eye_position
        if isinstance(projectile, str):
            projectile = entities.registry.require(projectile)
        x, y, z = (self.random.gauss(0.0, spread) for _ in "xyz")
        heading = aim(Vec3(*at) - start, speed, projectile.physics) + (x, y, z)
        return entities.launch(projectile, start, heading.normalized() * speed, owner=self)

    def alert(self, attacker: Actor) -> None:
        """React as if this actor had just hurt it."""
        self._blame(attacker)
        self._startle()

    def _is_in(self, state: str) -> bool:
        """A pack's mob is "tamed" while any of its groups says so."""
        return state in self._states or state in self._form._implied_states

    def _take_states(self, states: tuple[str, ...]) -> None:
        self.host._check_thread()
        if self.alive:
            self._states = states
            shaping.reshape(self)

    def _expose_to_sun(self) -> None:
        bareheaded = self.equipment[Slot.HEAD] is None
        self._columns.burns_in_daylight[self._row] = self._form.burns_in_daylight and bareheaded

    def _load(self, record: Compound) -> None:
        mob_record.read(self, record)

    def _game_fields(self) -> Compound | None:
        try:
            self._foreign_nbt = mob_record.write(self, self._foreign_nbt)
        except PLUGIN_FAULTS:
            self._report_fault(f"Could not save the fields of {self!r}; keeping its last good ones")
        return super()._game_fields()

    def _arrive(self, parents: Sequence[Mob] = ()) -> None:
        self._components.arrive(parents)
        super()._arrive(parents)

    def _interact(self, player: PlayerActor) -> bool:
        self._revision += 1
        answer = self._components.first_answer("on_interact", player)
        return bool(answer) or super()._interact(player)

    def _interact_text(self, player: PlayerActor) -> object:
        text = self._components.first_answer("interact_text", player)
        return text or super()._interact_text(player)

    def _adjusted(self, damage: Damage) -> Damage | None:
        blow = self._components.adjusted(damage)
        return None if blow is None else super()._adjusted(self.equipment._soften(blow))

    def _knockback(self) -> float:
        return super()._knockback() * (1 - self._form.knockback_resistance)

    def _drops(self, damage: Damage) -> list[ItemStack]:
        context = LootContext(victim=self, damage=damage, random=self.random)
        loot = super()._drops(damage)
        return [*loot, *self.equipment._drops(context), *self._components.drops(damage)]

    def _survived(self, damage: Damage) -> None:
        self._startle()
        self._components.tell("on_hurt", damage)
        super()._survived(damage)

    def _think(self, now: int) -> Sleep:
        targets, goals, components = self.target_goals, self.goals, self._components
        if components.due <= now or (components.listens and self._senses(components.listens)):
            components.run_timers(now)
        lost = self._target is not None and self._senses(body.TARGET_LOST)
        if lost and not (targets._holds(_TARGET) or goals._holds(_TARGET)):
            self.target = None  # It was set by hand, so no goal will drop it.
        if now >= targets._wake_at or self._columns.signals[self._row] & targets._listens:
            targets._tick(now)
        if now >= goals._wake_at or self._columns.signals[self._row] & goals._listens:
            goals._tick(now)
        listens = targets._listens | goals._listens | components.listens | body.TARGET_LOST
        ticks = min(targets._wake_at, goals._wake_at, components.due) - now
        return tuple.__new__(Sleep, (ticks, listens))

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
        if self.removed:
            self._components.leave()
