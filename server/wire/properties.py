"""The properties that a client reads to choose a mob's texture and sounds."""

from collections.abc import Mapping
from dataclasses import dataclass

from nbtlib import Compound, Int, List, String

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets import ActorProperties, SyncActorProperty

_ENUM_TYPE = 3


@dataclass(frozen=True, slots=True)
class EnumProperty:
    name: str
    values: tuple[str, ...]
    """In the game's order. The first is the default."""

    def to_nbt(self) -> Compound:
        values = List[String](map(String, self.values))
        return Compound(name=String(self.name), type=Int(_ENUM_TYPE), enum=values)


def _sounds(*variants: str) -> EnumProperty:
    return EnumProperty("minecraft:sound_variant", ("default", *variants))


_CLIMATE = EnumProperty("minecraft:climate_variant", ("temperate", "warm", "cold"))

# Order matters: packets name a property by its position.
_PROPERTIES = {
    "minecraft:cat": (_sounds("royal"),),
    "minecraft:chicken": (_CLIMATE, _sounds("picky")),
    "minecraft:cow": (_CLIMATE, _sounds("moody")),
    "minecraft:egg": (_CLIMATE,),
    "minecraft:pig": (_CLIMATE, _sounds("big", "mini")),
    "minecraft:wolf": (_sounds("big", "cute", "grumpy", "mad", "puglin", "sad"),),
}


def property_definitions() -> list[SyncActorProperty]:
    """A packet for each type of mob that has properties. They must precede any such mob."""
    roots = (
        Compound(type=String(identifier), properties=List[Compound](p.to_nbt() for p in properties))
        for identifier, properties in _PROPERTIES.items()
    )
    return [SyncActorProperty(encode_nbt(root, Flavour.NETWORK)) for root in roots]


def properties_of(identifier: str, values: Mapping[str, object]) -> ActorProperties:
    """A value that is missing, or that clients do not know, is sent as the default."""
    known = _PROPERTIES.get(identifier, ())
    chosen = ((each.values, values.get(each.name)) for each in known)
    indices = (options.index(value) if value in options else 0 for options, value in chosen)
    return ActorProperties(ints=tuple(enumerate(indices)))
