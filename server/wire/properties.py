"""The properties that a client reads to choose a mob's texture, sounds and animations."""

from collections.abc import Mapping

from nbtlib import Compound, Float, Int, List, String

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets import ActorProperties, SyncActorProperty
from wildrock.world.tables.additions import NO_ADDITIONS, Additions, PropertyKind, SyncedProperty


def _enum(name: str, *values: str) -> SyncedProperty:
    return SyncedProperty(name, PropertyKind.ENUM, values)


def _sounds(*variants: str) -> SyncedProperty:
    return _enum("minecraft:sound_variant", "default", *variants)


_CLIMATE = _enum("minecraft:climate_variant", "temperate", "warm", "cold")

# Order matters: packets name a property by its position.
_PROPERTIES: dict[str, tuple[SyncedProperty, ...]] = {
    "minecraft:cat": (_sounds("royal"),),
    "minecraft:chicken": (_CLIMATE, _sounds("picky")),
    "minecraft:cow": (_CLIMATE, _sounds("moody")),
    "minecraft:egg": (_CLIMATE,),
    "minecraft:pig": (_CLIMATE, _sounds("big", "mini")),
    "minecraft:wolf": (_sounds("big", "cute", "grumpy", "mad", "puglin", "sad"),),
}


def with_built_in(identifier: str, own: tuple[SyncedProperty, ...]) -> tuple[SyncedProperty, ...]:
    """The game's models read its properties, even of a mob that a pack has redefined."""
    return tuple({each.name: each for each in (*_PROPERTIES.get(identifier, ()), *own)}.values())


def property_definitions(additions: Additions = NO_ADDITIONS) -> list[SyncActorProperty]:
    """A packet for each type of mob that has properties. They must precede any such mob."""
    roots = (
        Compound(type=String(identifier), properties=List[Compound](map(_to_nbt, properties)))
        for identifier, properties in (_PROPERTIES | dict(additions.properties)).items()
    )
    return [SyncActorProperty(encode_nbt(root, Flavour.NETWORK)) for root in roots]


def properties_of(
    identifier: str, values: Mapping[str, object], additions: Additions = NO_ADDITIONS
) -> ActorProperties:
    """By the definitions that a client was sent. What they do not allow goes as the nearest."""
    added = (properties for owner, properties in additions.properties if owner == identifier)
    ints, floats = [], []
    for position, each in enumerate(next(added, _PROPERTIES.get(identifier, ()))):
        number = _as_number(each, values.get(each.name))
        if each.kind is PropertyKind.FLOAT:
            floats.append((position, float(number)))
        else:
            ints.append((position, int(number)))
    return ActorProperties(tuple(ints), tuple(floats))


def _as_number(definition: SyncedProperty, value: object) -> float:
    if definition.kind is PropertyKind.ENUM:
        return definition.values.index(value) if value in definition.values else 0
    least, most = definition.bounds
    return min(most, max(least, value)) if isinstance(value, int | float) else least


def _to_nbt(definition: SyncedProperty) -> Compound:
    entry = Compound(name=String(definition.name), type=Int(definition.kind))
    if definition.kind is PropertyKind.ENUM:
        entry["enum"] = List[String](map(String, definition.values))
    elif definition.kind is not PropertyKind.BOOL:
        tag = Float if definition.kind is PropertyKind.FLOAT else Int
        entry["min"], entry["max"] = map(tag, definition.bounds)
    return entry
