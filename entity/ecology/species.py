"""A kind of mob, as handles see it while they equip it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from enum import Enum
from typing import Any, TypeVar

from wildrock.entity import goals
from wildrock.entity.ai.goal import Control, Goal, GoalEntry
from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.mob_type import MobType
from wildrock.entity.state import State

_H = TypeVar("_H", bound=EcologyHandle)
_Holder = TypeVar("_Holder", MobType, State)

_OUTRANK_ECOLOGY = (
    goals.AvoidMobType, goals.Breed, goals.ControlledByPlayer, goals.Float, goals.FollowOwner,
    goals.LeapAtTarget, goals.MeleeAttack, goals.OcelotAttack, goals.OcelotSitOnBlock, goals.Panic,
    goals.PlayerRideTamed, goals.RangedAttack, goals.RunAroundLikeCrazy, goals.StayWhileSitting,
    goals.Tempt, goals.TradeWithPlayer,
)  # fmt: skip
_WIDEST_STEP = 0.1
_PARTS = ("goals", "target_goals", "components")


class Urgency(Enum):
    """A priority that suits any species: below what players ask of it, and above its idling."""

    DEFENCE = 1
    """Standing by its young."""
    DANGER = 2
    """Fleeing."""
    NEED = 3
    """Starving, or being lost."""
    ROUTINE = 4
    """Feeding."""
    SOCIAL = 5
    """Keeping company."""


class Species:
    """Each change applies to all its mobs, whether they are spawned, loaded or already alive.

    `only` and `unless` name states, such as "baby" and "tamed". The species need not have them.
    """

    def __init__(self, mob_type: MobType, handles: Iterable[EcologyHandle]) -> None:
        self.type = mob_type
        """As it stands so far. For a change that no method makes, assign a `replace` of it."""
        self._handles = tuple(handles)
        self._floor, self._step = _room_among(list(_entries(mob_type)))

    def get(self, kind: type[_H]) -> _H | None:
        """Another section of its profile, if it has that one switched on."""
        return next((handle for handle in self._handles if isinstance(handle, kind)), None)

    def priority(self, urgency: Urgency) -> float:
        """The number that an urgency comes to among this species' own goals."""
        return round(self._floor + self._step * urgency.value, 6)

    def add_goal(
        self,
        priority: Urgency | float,
        goal: Goal,
        *,
        hold_priority: Urgency | float | None = None,
        only: str | None = None,
        unless: Collection[str] = (),
    ) -> None:
        """Each mob gets its own copy. `unless` holds for every goal of this class."""
        entry = self._entry(priority, goal, hold_priority)
        self._add("goals", entry, type(goal), only, unless)

    def add_target_goal(
        self, priority: float, goal: Goal, *, only: str | None = None, unless: Collection[str] = ()
    ) -> None:
        """The same for the selector that chooses whom to attack."""
        self._add("target_goals", (priority, goal), type(goal), only, unless)

    def add_component(
        self, component: Component, *, only: str | None = None, unless: Collection[str] = ()
    ) -> None:
        """Each mob gets its own copy. What that saves outlasts a reload and a restart."""
        self._add("components", component, type(component), only, unless)

    def remove(self, *kinds: type[Goal | Component], unless: Collection[str] = ()) -> None:
        """Take away its goals and components of these classes, as those that yours replace."""
        old, keeping = self.type, as_names(unless)
        states = {}
        for name, state in old.states.items():
            if name in keeping:
                had = _without(old, (*state.without,))
                taken = {part: _chosen(had, part, kinds) for part in _PARTS}
                states[name] = _with(state, taken)
            else:
                states[name] = _without(state, kinds)
        self.type = replace(_without(old, kinds), states=states)

    def _entry(
        self, priority: Urgency | float, goal: Goal, hold: Urgency | float | None
    ) -> GoalEntry:
        number = self._number(priority)
        return (number, goal) if hold is None else (number, goal, self._number(hold))

    def _number(self, priority: Urgency | float) -> float:
        return self.priority(priority) if isinstance(priority, Urgency) else priority

    def _add(
        self, part: str, added: object, kind: type, only: str | None, unless: Collection[str]
    ) -> None:
        old, states = self.type, dict(self.type.states)
        for name in states.keys() & as_names(unless):
            states[name] = _with(states[name], {"without": (kind,)})
        if only is None:
            changes: dict[str, Any] = {part: (*getattr(old, part), added)}
            self.type = replace(old, states=states, **changes)
        elif only in states:
            states[only] = _with(states[only], {part: (added,)})
            self.type = replace(old, states=states)


def _entries(kind: MobType) -> Iterator[GoalEntry]:
    yield from kind.goals
    for state in kind.states.values():
        yield from state.goals


def _room_among(entries: list[GoalEntry]) -> tuple[float, float]:
    """The priority after which the urgencies begin, and the step from one to the next."""
    priorities = [entry[0] for entry in entries]
    moving = [entry[0] for entry in entries if entry[1].controls & Control.MOVE]
    first = [entry[0] for entry in entries if isinstance(entry[1], _OUTRANK_ECOLOGY)]
    # What comes before the last way of moving is taken to matter, though we do not know it.
    last = max(moving, default=max(priorities, default=0) + 1)
    floor = max(first, default=max((each for each in moving if each < last), default=last - 1))
    ceiling = min((each for each in priorities if each > floor), default=floor + 1)
    return floor, min(_WIDEST_STEP, (ceiling - floor) / (len(Urgency) + 1))


def _is_of(each: Any, kinds: tuple[type, ...]) -> bool:
    return isinstance(each[1] if isinstance(each, tuple) else each, kinds)


def _chosen(kind: MobType, part: str, kinds: tuple[type, ...]) -> tuple[object, ...]:
    return tuple(each for each in getattr(kind, part) if _is_of(each, kinds))


def _with(state: State, more: dict[str, tuple[object, ...]]) -> State:
    changes: dict[str, Any] = {part: (*getattr(state, part), *more[part]) for part in more}
    return replace(state, **changes)


def _without(holder: _Holder, kinds: tuple[type, ...]) -> _Holder:
    changes: dict[str, Any] = {
        part: [each for each in getattr(holder, part) if not _is_of(each, kinds)] for part in _PARTS
    }
    return replace(holder, **changes)
