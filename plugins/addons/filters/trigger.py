"""An event to fire, at whom, and on what condition."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wildrock.entity.actor import Actor
from wildrock.entity.entity import Entity
from wildrock.plugins.addons.filters.compiler import Filter, compile_filter
from wildrock.plugins.addons.filters.subjects import (
    NO_SCENE,
    FilterError,
    Scene,
    Subject,
    subject_named,
)
from wildrock.plugins.addons.runtime import fire_event

_FIELDS = frozenset({"event", "target", "filters"})


class Case(NamedTuple):
    filter: Filter
    event: str | None
    target: Subject

    def act(self, me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> None:
        """Fire the event without asking the filter."""
        target = self.target(me, other, scene)
        if self.event and isinstance(target, Entity):
            fire_event(target, self.event, other if target is me else me, scene)


@dataclass(frozen=True, slots=True)
class Trigger:
    cases: tuple[Case, ...] = ()
    unsupported: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.cases)

    def passes(self, me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> bool:
        """Whether `fire` would do anything. With no cases there is nothing to fail."""
        return not self.cases or any(case.filter.test(me, other, scene) for case in self.cases)

    def fire(self, me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> bool:
        """Returns whether any filter passed."""
        passed = False
        for case in self.cases:
            if case.filter.test(me, other, scene):
                passed = True
                case.act(me, other, scene)
        return passed


def read_triggers(raw: object) -> Trigger:
    """From an event's name, an object, or a list of either."""
    cases, unsupported = [], set[str]()
    for entry in filter(None, raw if isinstance(raw, list) else [raw]):
        given = {"event": entry} if isinstance(entry, str) else entry
        if not (isinstance(given, Mapping) and isinstance(given.get("event"), str | None)):
            raise FilterError(f"a trigger is an event's name, or an object with one, not {entry!r}")
        condition = compile_filter(given.get("filters"))
        unsupported |= condition.unsupported | {f"trigger.{key}" for key in given.keys() - _FIELDS}
        cases.append(Case(condition, given.get("event"), subject_named(given.get("target") or 0)))
    return Trigger(tuple(cases), frozenset(unsupported))
