"""A kind of mob, as data. Built-in and plugin mobs are both made of this alone."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from nbtlib import Compound

from wildrock.entity.ai.goal import Goal, GoalEntry
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.checks import check_numbers
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.component import Component
from wildrock.entity.loot import Loot
from wildrock.entity.spawning.rule import SpawnRule
from wildrock.entity.state import BABY, SWAPPED, State
from wildrock.entity.traits import Category, DespawnPolicy, Dimensions, Navigation, Physics

_FULL_ID = re.compile(r"[a-z0-9_.-]+:[a-z0-9_.-]+")
_MOST_FORMS = 4096
"""A pack's groups can be combined in more ways than memory could hold."""


def check_identifier(identifier: str) -> None:
    if not _FULL_ID.fullmatch(identifier):
        raise ValueError(f'an entity id looks like "myplugin:fire_golem", not "{identifier}"')


@dataclass(frozen=True, kw_only=True)
class MobType:
    """Derive one from another with `dataclasses.replace`."""

    id: str
    looks_like: str | None = None
    """The vanilla mob that clients draw it as. A type derived from ours inherits the look.

    None draws it by its own id, from a resource pack.
    """
    size: Dimensions = Dimensions()
    scale: float = 1.0
    """Multiplies `size`, and how large it is drawn."""
    looks: Looks = Looks()
    health: float = 20.0
    speed: float = 0.25
    """The game's movement attribute. Blocks per tick are 2.2 x (speed x multiplier) squared."""
    category: Category = Category.ANIMAL
    families: Collection[str] = ()
    """Tags that goals and selectors search by. Every mob is also of the family "mob"."""
    goals: Sequence[GoalEntry] = ()
    """Priorities, where lower wins, and goals. Each mob gets its own copy of each goal."""
    target_goals: Sequence[GoalEntry] = ()
    """The same for the selector that chooses whom to attack."""
    components: Sequence[Component] = ()
    """Each mob gets its own copies. They are offered a player's interaction in this order."""
    states: Mapping[str, State] = field(default_factory=dict, hash=False)
    loot: Sequence[Loot] = ()
    experience: tuple[int, int] = (0, 0)
    """The least and the most that a player gets for killing it."""
    attack_damage: float = 2.0
    follow_range: float = 16.0
    """How far away it notices players and targets."""
    held_item: str | None = None
    spawn_rules: Sequence[SpawnRule] = ()
    """Where it appears by itself. A derived type inherits them, unless it passes `()`."""
    despawn_policy: DespawnPolicy = DespawnPolicy()
    physics: Physics = Physics()
    knockback_resistance: float = 0.0
    """From 0 to 1, at which no blow moves it."""
    takes_fall_damage: bool = True
    burns_in_daylight: bool = False
    fire_immune: bool = False
    immune_to: Collection[EffectType] = ()
    """The status effects that it never takes."""
    navigation: Navigation = Navigation()
    breathes_air: bool = True
    """False suffocates out of water."""
    breathes_water: bool = False

    def __post_init__(self) -> None:
        check_identifier(self.id)
        check_numbers(self)
        if not (self.health > 0 and self.follow_range > 0 and self.scale > 0):
            raise ValueError(f"{self.id}: health, follow_range and scale must be above 0")
        if not isinstance(self.size, Dimensions):
            raise TypeError(f"{self.id}: size is Dimensions(width=, height=), not {self.size!r}")
        if self.knockback_resistance > 1:
            raise ValueError(f"{self.id}: knockback_resistance is from 0 to 1")
        match self.experience:
            case (int(least), int(most)) if 0 <= least <= most:
                pass
            case _:
                raise ValueError(f"{self.id}: experience is (least, most), not {self.experience}")
        if isinstance(self.families, str):
            raise TypeError(
                f'{self.id}: families is a tuple of names, such as ("{self.families}",)'
            )
        if isinstance(self.loot, Loot):
            raise TypeError(f"{self.id}: loot is a list, so write loot=[...] around it")
        for name in ("families", "goals", "target_goals", "components", "loot", "spawn_rules"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        for entry in (*self.goals, *self.target_goals):
            match entry:
                case (int() | float(), Goal()):
                    pass
                case (int() | float() as priority, Goal(), int() | float() as hold):
                    if not hold <= priority:
                        raise ValueError(f"{self.id}: hold priority {hold} is above {priority}")
                case _:
                    raise TypeError(f"{self.id}: expected (priority, SomeGoal()), not {entry!r}")
        for loot in self.loot:
            if not isinstance(loot, Loot):
                raise TypeError(f"{self.id}: expected loot such as Drop(...), not {loot!r}")
        for component in self.components:
            if not isinstance(component, Component):
                raise TypeError(f"{self.id}: expected a component, not {component!r}")
        object.__setattr__(self, "immune_to", tuple(map(EffectType, self.immune_to)))
        self._check_states()
        for rule in self.spawn_rules:
            if not isinstance(rule, SpawnRule):
                raise TypeError(f"{self.id}: expected SpawnRule(...), not {rule!r}")
            self._after_entering((), *rule.states or ())

    def in_states(self, *names: str) -> MobType:
        """What a mob amounts to once it has entered these states, in this order."""
        if not names:
            return self
        if names not in self._forms:
            if len(self._forms) >= _MOST_FORMS:
                self._forms.clear()
            self._forms[names] = self._combine([self._state(name) for name in names])
        return self._forms[names]

    def _items(self) -> set[str]:
        """What it holds and drops, in any state, so that a typo is found at load."""
        tables = (self.loot, *(state.loot or () for state in self.states.values()))
        named = {item for table in tables for line in table for item in line._items()}
        return named | {self.held_item} if self.held_item else named

    @cached_property
    def _goal_entries(self) -> dict[tuple[bool, int], GoalEntry]:
        """By whether each is a target goal, and its `id`. All of its mobs share these keys."""
        entries = {(False, id(entry)): entry for entry in self.goals}
        return entries | {(True, id(entry)): entry for entry in self.target_goals}

    @cached_property
    def _forms(self) -> dict[tuple[str, ...], MobType]:
        return {}

    @cached_property
    def _equipped(self) -> list[tuple[object, MobType]]:
        """The built-in ecology handles that it was last given, and what they made of it."""
        return []

    @cached_property
    def _dimensions(self) -> Dimensions:
        size, scale = self.size, self.scale
        eyes = size.eye_height and size.eye_height * scale
        return replace(size, width=size.width * scale, height=size.height * scale, eye_height=eyes)

    @cached_property
    def _looks(self) -> Looks:
        return replace(self.looks, scale=self.looks.scale * self.scale)

    @cached_property
    def _families(self) -> frozenset[str]:
        return frozenset(("mob", *self.families))

    @cached_property
    def _implied_states(self) -> frozenset[str]:
        """Those, such as "baby", that a mob of this form counts as being in under other names."""
        return frozenset()

    def _state_fields(self, states: Sequence[str]) -> Mapping[str, Any]:
        """The game's fields for a mob in these states, if its states are saved in those."""
        return {}

    def _states_in(self, record: Compound) -> tuple[str, ...] | None:
        """What those fields list, or None if it has no such fields."""
        return None

    def _state(self, name: str) -> State:
        if name not in self.states:
            known = ", ".join(self.states) or "none"
            raise ValueError(f"{self.id} has no state {name!r}; it has {known}")
        return self.states[name]

    def _after_entering(self, current: Iterable[str], *names: str) -> tuple[str, ...]:
        for name in names:
            left = {name, *self._state(name).replaces}
            current = (*(other for other in current if other not in left), name)
        return tuple(current)

    def _first_states(
        self, asked: Collection[str] | None, dice: Random, *, born: bool
    ) -> list[str]:
        """What a new mob enters, besides its initial states."""
        if isinstance(asked, str):
            raise TypeError(f'states is a tuple of names, such as ("{asked}",)')
        names = [BABY] if born and BABY in self.states else []
        if asked is None and not born:
            return [n for n, s in self.states.items() if s.chance and dice.random() < s.chance]
        return names + [name for name in asked or () if self._state(name)]

    def _check_states(self) -> None:
        object.__setattr__(self, "states", dict(self.states))
        _ = self._dimensions
        for name, state in self.states.items():
            if not (isinstance(name, str) and isinstance(state, State)):
                raise TypeError(f"{self.id}: states maps names to State(...), not to {state!r}")
            added = {name: getattr(state, name) for name in ("goals", "target_goals", "components")}
            # This holds them to the same checks as the type's own.
            replace(self, states={}, spawn_rules=(), **added)
            for replaced in state.replaces:
                self._state(replaced)
            self.in_states(name)

    def _combine(self, states: Sequence[State]) -> MobType:
        changes: dict[str, Any] = {"states": {}, "spawn_rules": (), "looks": self.looks}
        for state in states:
            swaps = ((name, getattr(state, name)) for name in SWAPPED)
            changes |= {name: value for name, value in swaps if value is not None}
            changes["looks"] = changes["looks"]._under(state.looks)

        def allowed(part: Goal | Component, source: MobType | State) -> bool:
            return not any(isinstance(part, (*s.without,)) for s in states if s is not source)

        sources: tuple[MobType | State, ...] = (self, *states)
        for name in ("goals", "target_goals"):
            entries = (e for each in sources for e in getattr(each, name) if allowed(e[1], each))
            changes[name] = {id(entry): entry for entry in entries}.values()
        components: list[Component] = []
        for source in reversed(sources):
            taken = set(map(type, components))
            components += [
                c for c in source.components if type(c) not in taken and allowed(c, source)
            ]
        return replace(self, components=components, **changes)
