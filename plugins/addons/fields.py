"""What a translator reads from: plain values, and the filters, Molang and tables that they name."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, TypeVar

from wildrock.entity import Loot
from wildrock.plugins.addons.filters import Filter, compile_filter
from wildrock.plugins.addons.filters.subjects import subject_named
from wildrock.plugins.addons.filters.trigger import Trigger, read_triggers
from wildrock.plugins.addons.molang import Expression, compile_molang
from wildrock.plugins.addons.names import entity_id, item_names, without_event
from wildrock.plugins.addons.values import BadValue, Values
from wildrock.world.tables import GameTables


class _Compiled(Protocol):
    @property
    def unsupported(self) -> Collection[str]: ...


_C = TypeVar("_C", bound=_Compiled)


@dataclass
class Mentions:
    """What one entity's file names, which can be checked only once it has all been read."""

    groups: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    """Those that it fires at itself."""
    commands: set[str] = field(default_factory=set)


@dataclass(frozen=True, kw_only=True)
class Context:
    """What an entity's file is read against."""

    tables: GameTables
    loot_table: Callable[[str], tuple[Loot, Sequence[str]]]
    """A table by its path in the packs, and what it uses that we lack. Raises ValueError."""
    animations: Mapping[str, Any] = field(default_factory=dict)
    """The packs' animations and animation controllers, by id."""
    has_entity: Callable[[str], bool] = lambda identifier: True
    """Whether the server or any active pack defines it."""
    identifier: str = ""
    """The entity's, once its description has been read."""
    mentions: Mentions = field(default_factory=Mentions)


class Fields(Values):
    def __init__(self, source: Any, name: str, context: Context) -> None:
        super().__init__(source, name)
        self.context = context
        self._lacking: list[str] = []

    def unread(self) -> Iterator[str]:
        yield from super().unread()
        yield from self._lacking

    def lacks(self, *names: str) -> None:
        """Report names as they are, such as "filter.in_caravan"."""
        self._lacking += names

    def compiled(self, key: str, compile_raw: Callable[[Any], _C], default: Any = None) -> _C:
        """Hand a value to a compiler, and report whatever that says is `unsupported`."""
        try:
            result = compile_raw(self.raw(key, default))
        except ValueError as error:
            raise BadValue(f"{self.name}.{key.partition('|')[0]}: {error}") from None
        self.lacks(*sorted(result.unsupported))
        return result

    def filter(self, key: str = "filters") -> Filter:
        """One that is missing always passes."""
        return self.compiled(key, compile_filter)

    def trigger(self, key: str) -> Trigger:
        """An event's name, or {"event", "target", "filters"}, or a list of them."""
        return self._noted(self.compiled(key, read_triggers))

    def as_trigger(self) -> Trigger:
        """For a component that is nothing but a trigger."""
        given = {key: self.raw(key) for key in ("event", "target", "filters") if key in self}
        trigger = read_triggers(given or self.raw("value"))
        self.lacks(*sorted(trigger.unsupported))
        return self._noted(trigger)

    def molang(self, key: str, default: str | float | None = None) -> Expression:
        if key not in self and default is None:
            raise self.bad(key, "Molang")
        return self.compiled(key, compile_molang, default)

    def items(self, key: str) -> tuple[str, ...]:
        """Today's full names. One that the game lacks, such as a pack's own, is reported."""
        names: list[str] = []
        for text in self.texts(key):
            known = [name for name in sorted(item_names(text)) if name in self.context.tables.items]
            names += known
            if not known:
                self.lacks(f"item.{text}")
        return tuple(names)

    def entity(self, key: str, default: str | None = None) -> str:
        """An id, perhaps with its "<event>". One that nothing defines is reported."""
        name, bracket, event = self.text(key, default).partition("<")
        if not self.context.has_entity(name := entity_id(name)):
            self.lacks(f"entity.{name}")
        return name + bracket + event

    def bare_entity(self, key: str) -> str:
        """An id, for what is given no first event. One that names an event is reported."""
        name = self.entity(key)
        if name != without_event(name):
            self.unsupported(key)
        return without_event(name)

    def loot(self, key: str) -> Loot:
        path = self.text(key)
        try:
            table, unsupported = self.context.loot_table(path)
        except ValueError as error:
            raise BadValue(f"{self.name}.{key}: {error}") from None
        self.lacks(*unsupported)
        return table

    def _noted(self, trigger: Trigger) -> Trigger:
        own = (case.event for case in trigger.cases if case.target is subject_named("self"))
        self.context.mentions.events.update(filter(None, own))
        return trigger

    def _another(self, source: Any, name: str) -> Self:
        return type(self)(source, name, self.context)
