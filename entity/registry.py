"""Entity types by id."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from nbtlib import Byte, Compound, Int, List, String

from wildrock.entity.behaviour import Behaviour, BehaviourFactory
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.mob_type import MobType, check_identifier

FIRST_CUSTOM_TYPE_NUMBER = 10_000


class Registry:
    """Makes a fresh Behaviour for a full id, when an entity is summoned or loaded."""

    def __init__(self) -> None:
        self._factories: dict[str, BehaviourFactory] = {}
        self._summonable: dict[str, bool] = {}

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

    def create(self, identifier: str) -> Behaviour | None:
        """A new behaviour, or None for an unknown id."""
        factory = self._factories.get(identifier)
        return factory() if factory else None

    def require(self, identifier: str) -> Behaviour:
        """A new behaviour. An unknown id is a ValueError."""
        behaviour = self.create(identifier)
        if behaviour is None:
            raise ValueError(f'unknown entity "{identifier}"; known: {", ".join(self.names())}')
        return behaviour

    def names(self, *, summonable_only: bool = False) -> list[str]:
        return sorted(name for name, can in self._summonable.items() if can or not summonable_only)


@dataclass(frozen=True, kw_only=True)
class CustomEntityDefinition:
    """What clients are told about an entity type that the game does not have."""

    id: str
    summonable: bool = True
    has_spawn_egg: bool = False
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

    def __iter__(self) -> Iterator[CustomEntityDefinition]:
        return iter(self._definitions.values())

    def __len__(self) -> int:
        return len(self._definitions)

    def register(self, definition: CustomEntityDefinition) -> CustomEntityDefinition:
        """Returns the definition with its number. An id that is in use is an error."""
        check_identifier(definition.id)
        if definition.id in self._definitions:
            raise ValueError(f"{definition.id} is registered already")
        numbered = replace(definition, type_number=FIRST_CUSTOM_TYPE_NUMBER + len(self))
        self._definitions[definition.id] = numbered
        return numbered

    def names(self) -> list[str]:
        return list(self._definitions)

    def identifiers_nbt(self) -> Compound:
        """The custom part of the game's list of actor identifiers."""
        entries = [
            Compound(
                bid=String(""),
                hasspawnegg=Byte(definition.has_spawn_egg),
                id=String(definition.id),
                rid=Int(definition.type_number),
                summonable=Byte(definition.summonable),
            )
            for definition in self
        ]
        return Compound(idlist=List[Compound](entries))
