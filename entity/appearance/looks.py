"""What clients need to know to draw one entity differently from another of its kind."""

from __future__ import annotations

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, fields, replace
from typing import Any

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.metadata import Data, Flag
from wildrock.world import BlockState
from wildrock.world.geometry import Point

__all__ = ["Data", "Flag", "Looks"]

PropertyValue = str | bool | int | float
DataValue = int | float | Point | Actor

_WHOLE = {
    "byte": range(2**8),
    "short": range(-(2**15), 2**15),
    "int": range(-(2**31), 2**31),
    "long": range(-(2**63), 2**63),
}
_LARGEST_FLOAT = 3e38
_DYES = range(16)


@dataclass(frozen=True, slots=True, kw_only=True)
class Looks:
    """None leaves a value to the game."""

    flags: Set[Flag] = frozenset()
    variant: int | None = None
    mark_variant: int | None = None
    skin_id: int | None = None
    colour: int | None = None
    """A dye, from 0 for white to 15 for black."""
    fuse_ticks: int | None = None
    value: int | None = None
    """An orb's experience, which sets its size."""
    block: BlockState | None = None
    """What a falling block is made of. A client reads it once, on first sight."""
    painting: tuple[str, int] | None = None
    """A painting's motif and direction."""
    scale: float = 1.0
    """How large it is drawn. A mob's follows the `scale` of its type and states."""
    properties: Mapping[str, PropertyValue] = field(default_factory=dict)
    """The game's actor properties, such as {"minecraft:climate_variant": "cold"}."""
    data: Mapping[Data, DataValue] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Packets are built later, where nobody could be told what was wrong.
        object.__setattr__(self, "flags", frozenset(map(Flag, self.flags)))
        for name in ("variant", "mark_variant", "skin_id", "fuse_ticks", "value"):
            if (number := getattr(self, name)) is not None and not _fits("int", number):
                raise ValueError(f"{name} is a whole number, not {number!r}")
        if not (self.colour is None or (isinstance(self.colour, int) and self.colour in _DYES)):
            raise ValueError(f"a colour is from 0 to 15, not {self.colour!r}")
        if not (_fits("float", self.scale) and self.scale > 0):
            raise ValueError(f"a scale is above 0, not {self.scale!r}")
        for name, value in self.properties.items():
            if not (type(value) in (str, bool) or _fits(type(value).__name__, value)):
                raise ValueError(f"the property {name} cannot be {value!r}")
        for key, datum in self.data.items():
            if not _fits(key._holds, datum):
                raise ValueError(f"{key.name} holds one {key._holds}, not {datum!r}")

    def _under(self, top: Looks) -> Looks:
        """These looks with another's laid over them."""
        given = {name: getattr(top, name) for name in _VALUES if getattr(top, name) is not None}
        return replace(
            self,
            flags=self.flags | top.flags,
            scale=self.scale * top.scale,
            properties={**self.properties, **top.properties},
            data={**self.data, **top.data},
            **given,
        )

    def _following(self, old: Looks, new: Looks) -> Looks:
        """These looks, changed in the ways that `new` differs from `old`."""
        changed = (name for name in _VALUES if getattr(old, name) != getattr(new, name))
        return replace(
            self,
            flags=self.flags - (old.flags - new.flags) | (new.flags - old.flags),
            scale=new.scale if new.scale != old.scale else self.scale,
            properties=_following(self.properties, old.properties, new.properties),
            data=_following(self.data, old.data, new.data),
            **{name: getattr(new, name) for name in changed},
        )


_VALUES = [each.name for each in fields(Looks) if each.default is None]


def _following(
    own: Mapping[Any, Any], old: Mapping[Any, Any], new: Mapping[Any, Any]
) -> dict[Any, Any]:
    kept = {key: value for key, value in own.items() if key in new or key not in old}
    return kept | {key: value for key, value in new.items() if old.get(key) != value}


def _fits(holds: str, value: object) -> bool:
    if holds in _WHOLE:
        return isinstance(value, int) and int(value) in _WHOLE[holds]
    if holds == "float":
        return isinstance(value, int | float) and math.fabs(value) <= _LARGEST_FLOAT
    if holds == "vector":
        return isinstance(value, tuple) and [_fits("float", axis) for axis in value] == [True] * 3
    return holds == "actor" and isinstance(value, Actor)
