"""The typed values that an entity declares, which events set and clients may be shown."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from wildrock.entity import Actor
from wildrock.entity.appearance.looks import PropertyValue
from wildrock.plugins.addons.fields import Fields

MOST_PROPERTIES = 32
"""The game's own limit."""
_KINDS: dict[str, type] = {"bool": bool, "int": int, "float": float, "enum": str}

Source = Callable[[Actor, Actor | None], object]


@dataclass(frozen=True, kw_only=True)
class Property:
    name: str
    kind: type
    """bool, int, float, or str for an enum."""
    values: tuple[str, ...] = ()
    range: tuple[float, float] = (0, 1)
    client_sync: bool = False
    default: PropertyValue = False
    computed: Source | None = None
    """A default that is worked out for each new mob."""

    def fit(self, value: object) -> PropertyValue | None:
        """The nearest that it can hold, or None if there is none."""
        if self.kind is str:
            return value if isinstance(value, str) and value in self.values else None
        if not isinstance(value, int | float) or math.isnan(value):
            return None
        least, most = self.range
        fitted: PropertyValue = self.kind(
            value if self.kind is bool else min(most, max(least, value))
        )
        return fitted

    def first_value(self, mob: Actor) -> PropertyValue:
        value = self.fit(self.computed(mob, None)) if self.computed else None
        return self.default if value is None else value

    def read_value(self, fields: Fields, key: str) -> PropertyValue | Source:
        """A value for it, or the Molang that gives one."""
        if (value := self.fit(fields.raw(key))) is not None:
            return value
        expression = fields.molang(key)
        if expression.constant is None:
            return expression.evaluate
        if (value := self.fit(expression.constant)) is None:
            raise fields.bad(key, f"one of {', '.join(self.values)}" if self.values else "a number")
        return value


def read_property(name: str, fields: Fields) -> Property:
    if (kind := _KINDS.get(fields.text("type").lower())) is None:
        raise fields.bad("type", "bool, int, float or enum")
    declared = Property(name=name, kind=kind, client_sync=fields.flag("client_sync"))
    if kind is str:
        if not (values := fields.texts("values")):
            raise fields.bad("values", "a list of names")
        declared = replace(declared, values=values, default=values[0])
    elif kind is not bool:
        least, most = map(kind, fields.span("range"))
        declared = replace(declared, range=(least, most), default=least)
    if "default" not in fields:
        return declared
    value = declared.read_value(fields, "default")
    return (
        replace(declared, computed=value) if callable(value) else replace(declared, default=value)
    )
