"""Entity types by id."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from nbtlib import Byte, Compound, Int, List, String

from wildrock.entity.ai.goal import Goal
from wildrock.entity.behaviour import Behaviour, BehaviourFactory
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.mob_type import MobType, check_identifier
from wildrock.world.items import full_name

FIRST_CUSTOM_TYPE_NUMBER = 10_000

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_GOAL_NAME = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_]+")
_GAME_PREFIX = "minecraft:behavior."

MobChange = Callable[[MobType], MobType]


def changed_by(changes: Iterable[MobChange], kind: MobType) -> MobType:
    for change in changes:
        kind = change(kind)
    return kind


def default_goal_name(goal: type) -> str:
    return _WORD_START.sub("_", getattr(goal, "__name__", "")).lower()


class _RegisteredMob(NamedTuple):
    given: MobType
    behaviour: Callable[[MobType], MobBehaviour]
    unchanged: MobType
    """With what its behaviour fills in, such as a HostileBehaviour's goals."""
    versions: WeakValueDictionary[int, MobType]
    """By `id`, all that changes have made of it and that somebody still holds."""


class Registry:
    """Makes a fresh Behaviour for a full id, when an entity is summoned or loaded, and
    goals for their names."""

    def __init__(self) -> None:
        self._factories: dict[str, BehaviourFactory] = {}
        self._summonable: dict[str, bool] = {}
        self._mobs: dict[str, _RegisteredMob] = {}
        self._changes: dict[str, list[MobChange]] = {}
        self._finish: MobChange = lambda kind: kind
        """The last change to every mob, which is its ecology."""
        self._unfinished: dict[str, MobType] = {}
        self._touched: set[str] = set()
        """Ids that have come, gone or changed, and whose live entities have yet to follow."""
        self._goals: dict[str, type[Goal]] = {}

    def __contains__(self, identifier: str) -> bool:
        return identifier in self._factories

    def register(
        self,
        identifier: str,
        factory: BehaviourFactory,
        *,
        summonable: bool = True,
        replace: bool = False,
    ) -> None:
        """Add a type. Taking an id that is in use is an error unless `replace` is set."""
        check_identifier(identifier)
        if identifier in self._factories and not replace:
            raise ValueError(f"{identifier} is registered already; pass replace=True to change it")
        self._factories[identifier], self._summonable[identifier] = factory, summonable
        self._mobs.pop(identifier, None)
        self._touched.add(identifier)

    def register_mob(
        self,
        mob_type: MobType,
        *,
        behaviour: Callable[[MobType], MobBehaviour] = MobBehaviour,
        summonable: bool = True,
        replace: bool = False,
    ) -> None:
        factory = partial(behaviour, mob_type)
        self.register(mob_type.id, factory, summonable=summonable, replace=replace)
        self._mobs[mob_type.id] = _RegisteredMob(
            mob_type, behaviour, factory().type, WeakValueDictionary()
        )
        self._apply_changes(mob_type.id)

    def create(self, identifier: str) -> Behaviour | None:
        """A new behaviour, or None for an unknown id."""
        factory = self._factories.get(identifier)
        return factory() if factory else None

    def require(self, identifier: str) -> Behaviour:
        """A new behaviour. "cow" is "minecraft:cow", and an unknown id is a ValueError."""
        behaviour = self.create(full_name(identifier))
        if behaviour is None:
            raise ValueError(f'unknown entity "{identifier}"; known: {", ".join(self.names())}')
        return behaviour

    def names(self, *, summonable_only: bool = False) -> list[str]:
        return sorted(name for name, can in self._summonable.items() if can or not summonable_only)

    def mob_types(self) -> list[MobType]:
        """The type of each registered mob, by id."""
        made = map(self.require, self.names())
        return [behaviour.type for behaviour in made if isinstance(behaviour, MobBehaviour)]

    @property
    def goals(self) -> Mapping[str, type[Goal]]:
        return MappingProxyType(self._goals)

    def register_goal(
        self, goal: type[Goal], name: str | None = None, *, replace: bool = False
    ) -> None:
        """By default RandomStroll is called "random_stroll". A class may have several names."""
        if not (isinstance(goal, type) and issubclass(goal, Goal)) or inspect.isabstract(goal):
            raise TypeError(f"expected a class of goal that has `can_start`, not {goal!r}")
        name = name or default_goal_name(goal)
        if not _GOAL_NAME.fullmatch(name):
            raise ValueError(f'a goal\'s name looks like "myplugin:rear_up", not "{name}"')
        if self._goals.get(name, goal) is not goal and not replace:
            raise ValueError(f"{name} is registered already; pass replace=True to change it")
        self._goals[name] = goal

    def register_goals(self, *goals: type[Goal]) -> None:
        for goal in goals:
            self.register_goal(goal)

    def create_goal(self, name: str, /, **parameters: Any) -> Goal:
        """A new goal. An unknown name or parameter, or a bad value, is a ValueError."""
        name = name.removeprefix(_GAME_PREFIX)
        if name not in self._goals:
            close = get_close_matches(name, self._goals, 1)
            hint = (
                f'did you mean "{close[0]}"?'
                if close
                else f"known: {', '.join(sorted(self._goals))}"
            )
            raise ValueError(f'unknown goal "{name}"; {hint}')
        signature = inspect.signature(self._goals[name])
        try:
            signature.bind(**parameters)
            return self._goals[name](**parameters)
        except TypeError as error:
            known = ", ".join(signature.parameters) or "no parameters"
            raise ValueError(f"{name}: {error}; it takes {known}") from error

    def _override(
        self, kind: MobType, behaviour: Callable[[MobType], MobBehaviour], *, summonable: bool
    ) -> Callable[[], object]:
        """Register a mob, in place of any of that id. Returns a function that undoes it."""
        old, was_summonable = self._mobs.get(kind.id), self._summonable.get(kind.id, True)
        factory = self._factories.get(kind.id)
        self.register_mob(kind, behaviour=behaviour, summonable=summonable, replace=True)
        if old is None and factory is not None:
            return partial(self.register, kind.id, factory, summonable=was_summonable, replace=True)
        if old is None:
            return partial(self._unregister, kind.id)
        return partial(self._override, old.given, old.behaviour, summonable=was_summonable)

    def _unregister(self, identifier: str) -> None:
        """Others' changes to it stay, for when it comes back."""
        for table in (self._factories, self._summonable, self._unfinished, self._mobs):
            table.pop(identifier, None)
        self._touched.add(identifier)

    def _unregister_goal(self, name: str) -> None:
        del self._goals[name]

    def _take_touched(self) -> set[str]:
        touched, self._touched = self._touched, set()
        return touched

    def _is_registered(self, kind: MobType) -> bool:
        """Whether this very type stands for its id, before or after plugins' changes."""
        mob = self._mobs.get(kind.id)
        return mob is not None and (kind is mob.given or id(kind) in mob.versions)

    def _mob_type(self, identifier: str) -> MobType:
        """As the next of plugins' changes would be given it."""
        if identifier not in self._mobs:
            close = get_close_matches(identifier, self._mobs, 1, cutoff=0.85)
            hint = f'did you mean "{close[0]}"?' if close else "if it is a plugin's, depend on that"
            raise ValueError(f'there is no mob "{identifier}"; {hint}')
        return self._unfinished[identifier]

    def _change(self, identifier: str, change: MobChange) -> Callable[[], object]:
        """Change what is made from now on. Returns a function that undoes it."""
        self._changes.setdefault(identifier, []).append(change)
        self._apply_changes(identifier)

        def undo() -> None:
            self._changes[identifier].remove(change)
            self._apply_changes(identifier)

        return undo

    def _apply_changes(self, identifier: str) -> None:
        if mob := self._mobs.get(identifier):
            changed = changed_by(self._changes.get(identifier, ()), mob.unchanged)
            self._unfinished[identifier], kind = changed, self._finish(changed)
            mob.versions.update({id(changed): changed, id(kind): kind})
            given = mob.given if kind is mob.unchanged else kind
            self._factories[identifier] = partial(mob.behaviour, given)
            self._touched.add(identifier)


@dataclass(frozen=True, kw_only=True)
class CustomEntityDefinition:
    """What clients are told about an entity type that the game does not have."""

    id: str
    summonable: bool = True
    has_spawn_egg: bool = False
    base_id: str = ""
    """One of the game's types, whose built-in ways clients give it: `runtime_identifier`."""
    type_number: int = 0
    """Given by `CustomRegistry.register`."""

    @property
    def short_name(self) -> str:
        """The id without its namespace."""
        return self.id.partition(":")[2]


class CustomRegistry:
    """Numbers custom types for clients, who learn of them when they join."""

    def __init__(self) -> None:
        self._definitions: dict[str, CustomEntityDefinition] = {}
        self._numbers: dict[str, int] = {}
        """A type that is reloaded keeps its number."""

    def __iter__(self) -> Iterator[CustomEntityDefinition]:
        return iter(self._definitions.values())

    def __len__(self) -> int:
        return len(self._definitions)

    def register(self, definition: CustomEntityDefinition) -> CustomEntityDefinition:
        """Returns the definition with its number. An id that is in use is an error."""
        check_identifier(definition.id)
        if definition.id in self._definitions:
            raise ValueError(f"{definition.id} is registered already")
        unused = FIRST_CUSTOM_TYPE_NUMBER + len(self._numbers)
        numbered = replace(definition, type_number=self._numbers.setdefault(definition.id, unused))
        self._definitions[definition.id] = numbered
        return numbered

    def unregister(self, identifier: str) -> None:
        del self._definitions[identifier]

    def names(self) -> list[str]:
        return list(self._definitions)

    def identifiers_nbt(self) -> Compound:
        """The custom part of the game's list of actor identifiers."""
        entries = [
            Compound(
                bid=String(definition.base_id),
                hasspawnegg=Byte(definition.has_spawn_egg),
                id=String(definition.id),
                rid=Int(definition.type_number),
                summonable=Byte(definition.summonable),
            )
            for definition in self
        ]
        return Compound(idlist=List[Compound](entries))
