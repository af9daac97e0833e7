"""From an entity's file to a MobType, and an account of what could not be carried over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from wildrock.entity import Category, Dimensions, Looks, MobType, Physics
from wildrock.entity.mob_type import check_identifier
from wildrock.plugins.addons.beginning import Beginning
from wildrock.plugins.addons.components import COMPONENTS
from wildrock.plugins.addons.events import EventReader
from wildrock.plugins.addons.fields import Context, Fields, Mentions
from wildrock.plugins.addons.goals import GOALS
from wildrock.plugins.addons.names import entity_id
from wildrock.plugins.addons.pack_type import REMOVED, Group, PackMobType
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.properties import MOST_PROPERTIES, Property, read_property
from wildrock.plugins.addons.remarks import remarks_on
from wildrock.plugins.addons.runtime import Action
from wildrock.plugins.addons.translators import Translators, translate
from wildrock.plugins.addons.values import BadValue
from wildrock.world.items import full_name

MOST_GROUPS = 2048

_TRANSLATORS = Translators(COMPONENTS, GOALS)
_MISTAKES = (ValueError, TypeError, OverflowError, RecursionError)
_NOTHING = Part()


@dataclass(frozen=True, kw_only=True)
class Definition:
    type: PackMobType
    summonable: bool
    spawnable: bool
    """Whether it has a spawn egg."""
    runtime_identifier: str | None
    unsupported: tuple[str, ...]
    errors: tuple[str, ...]
    """Each begins with its key. What it is in has been left out, and is also `unsupported`."""
    remarks: tuple[str, ...]
    commands: tuple[str, ...]
    """The lines that it may run, whose arguments only the server can check."""

    @property
    def id(self) -> str:
        return self.type.id

    @property
    def properties(self) -> tuple[Property, ...]:
        return tuple(self.type.properties.values())


def read_definition(document: Any, context: Context) -> Definition:
    """Raises ValueError if there is no entity to be made of it at all."""
    return _Reader(document, context).definition()


class _Reader:
    def __init__(self, document: Any, context: Context) -> None:
        root = Fields(document, "the file", context)
        if "minecraft:entity" not in root:
            raise BadValue('there is no "minecraft:entity"')
        self._entity = Fields(root.raw("minecraft:entity"), "minecraft:entity", context)
        self._description = Fields(self._entity.raw("description"), "description", context)
        identifier = entity_id(self._description.text("identifier"))
        check_identifier(identifier)
        self._entity.client_only("format_version")
        self._context = replace(context, identifier=identifier, mentions=Mentions())
        self._unsupported: list[str] = []
        self._errors: list[str] = []

    def definition(self) -> Definition:
        entity, description = self._entity, self._description
        properties = self._properties()
        bare = _bare_type(self._context.identifier, properties)
        base = {"wildrock:beginning": Part(components=[Beginning()], turn=Turn.FIRST)}
        base |= self._parts(entity.raw("components"), "", bare) | self._scripts()
        groups = self._groups(bare)
        events = self._events(EventReader(groups, properties))
        spawn_category = description.text("spawn_category", "") or None
        runtime_identifier = description.text("runtime_identifier", "")
        # We have no experiments to switch on, so an experimental entity always loads.
        description.client_only("is_experimental")
        summonable, spawnable = description.flag("is_summonable"), description.flag("is_spawnable")

        fields = {name: getattr(bare, name) for name in bare.__dataclass_fields__}
        kind = PackMobType(**fields, bare=bare, events=events, properties=properties).with_parts(
            base
        )
        states = {name: Group(parts=parts) for name, parts in groups.items()}
        states |= {REMOVED + name: Group(parts=p, removed=True) for name, p in groups.items()}
        category = _category(kind, groups, spawn_category)
        unsupported = (*self._unsupported, *description.unread(), *entity.unread())
        kind, mentions = replace(kind, states=states, category=category), self._context.mentions
        base_id = full_name(runtime_identifier) if runtime_identifier else None
        return Definition(
            type=kind,
            summonable=summonable,
            spawnable=spawnable,
            runtime_identifier=base_id,
            unsupported=tuple(sorted(set(unsupported))),
            errors=tuple(self._errors),
            remarks=tuple(remarks_on(kind, mentions, base_id)),
            commands=tuple(sorted(mentions.commands)),
        )

    @contextmanager
    def _reading(self, source: Any, name: str, where: str = "") -> Iterator[Callable[[], Fields]]:
        """A mistake costs only what is read inside."""
        opened: list[Fields] = []

        def fields() -> Fields:
            opened.append(Fields(source, name, self._context))
            return opened[0]

        try:
            yield fields
        except _MISTAKES as error:
            reason = error if isinstance(error, BadValue) else f"{name}: {error}"
            self._errors.append(f"{where}{reason}")
            self._unsupported.append(name)
        else:
            self._unsupported += opened[0].unread()

    def _entries(self, source: Any, name: str) -> dict[str, Any]:
        if not isinstance(source, dict | None):
            self._errors.append(f"{name} must be an object")
            self._unsupported.append(name)
        return source if isinstance(source, dict) else {}

    def _properties(self) -> dict[str, Property]:
        properties: dict[str, Property] = {}
        for name, source in self._entries(
            self._description.raw("properties"), "properties"
        ).items():
            with self._reading(source, f"properties.{name}") as fields:
                if len(properties) == MOST_PROPERTIES:
                    raise ValueError(f"an entity has at most {MOST_PROPERTIES} properties")
                properties[name] = read_property(name, fields())
        return properties

    def _scripts(self) -> dict[str, Part]:
        """The animations that the description itself sets going."""
        name, parts = "description.scripts", {}
        if keys := [key for key in ("scripts", "animations") if key in self._description]:
            source = {key: self._description.raw(key) for key in keys}
            with self._reading(source, "description") as fields:
                parts[name] = translate(_TRANSLATORS[name], fields())
        return parts

    def _groups(self, bare: MobType) -> dict[str, dict[str, Part]]:
        sources = self._entries(self._entity.raw("component_groups"), "component_groups")
        if len(sources) > MOST_GROUPS:
            raise BadValue(f"component_groups has {len(sources)}; the limit is {MOST_GROUPS}")
        return {
            name: self._parts(source, f"component_groups.{name}: ", bare)
            for name, source in sources.items()
        }

    def _parts(self, sources: Any, where: str, bare: MobType) -> dict[str, Part]:
        parts = {}
        for key, source in self._entries(sources, where.removesuffix(": ") or "components").items():
            if source is None:
                continue
            name = full_name(key)
            parts[name] = _NOTHING
            if name not in _TRANSLATORS:
                self._unsupported.append(name)
                continue
            bare_value = not isinstance(source, dict)
            with self._reading({"value": source} if bare_value else source, name, where) as fields:
                part = translate(_TRANSLATORS[name], fields())
                part.check(bare)
                parts[name] = part
        return parts

    def _events(self, reader: EventReader) -> dict[str, Action]:
        events = {}
        for name, source in self._entries(self._entity.raw("events"), "events").items():
            steps = {"sequence": source} if isinstance(source, list) else source
            with self._reading(steps, f"events.{name}") as fields:
                events[name] = reader.read(fields())
        return events


def _bare_type(identifier: str, properties: Mapping[str, Property]) -> MobType:
    """With no components a thing hangs in the air, harmless and still."""
    return MobType(
        id=identifier,
        size=Dimensions(has_collision=False),
        physics=Physics(gravity=0, pushable=False),
        speed=0,
        attack_damage=0,
        breathes_water=True,
        looks=Looks(properties={name: each.default for name, each in properties.items()}),
    )


def _category(
    kind: PackMobType, groups: Mapping[str, Mapping[str, Part]], spawn_category: str | None
) -> Category:
    """It cannot change while a mob lives, so any of its groups may decide it."""
    if kind.category is not Category.ANIMAL:
        return kind.category
    parts = [*kind.parts.values(), *(part for group in groups.values() for part in group.values())]
    families = {name for part in parts for name in part.settings.get("families", ())}
    if spawn_category == "monster" or (spawn_category is None and "monster" in kind.families):
        return Category.MONSTER
    is_alive = "inanimate" not in families and any(p.goals or "health" in p.settings for p in parts)
    return Category.ANIMAL if is_alive else Category.OTHER
