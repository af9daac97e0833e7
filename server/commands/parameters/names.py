"""Items, blocks, entity types and game modes, by name."""

import re
from collections.abc import Collection, Iterable

from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.parameters.kind import Enumerated, Kind
from wildrock.server.commands.reader import Reader
from wildrock.world.items import full_name
from wildrock.world.rules import GameMode
from wildrock.world.tables.states import PropertyValue

GAME_MODES: dict[str, GameMode | None] = {
    **{mode.name.lower(): mode for mode in GameMode},
    "default": None,
    "s": GameMode.SURVIVAL,
    "c": GameMode.CREATIVE,
    "a": GameMode.ADVENTURE,
    "d": None,
}
"""None stands for the world's own."""
GAME_MODE_NUMBERS: dict[int, GameMode | None] = {**{mode.value: mode for mode in GameMode}, 5: None}

_AIR = "minecraft:air"
_REMADE = "_v2"
"""Ends the id of a mob that the game has made anew. Commands know it by its old name too."""
_UNQUOTED_VALUE = re.compile(r"(true|false)\b|[0-9]+", re.IGNORECASE | re.ASCII)


def short_name(name: str) -> str:
    return name.removeprefix("minecraft:")


class ItemKind(Enumerated[str]):
    label = "Item"

    def words(self, context: Context) -> Iterable[str]:
        return (short_name(name) for name in context.game.tables.items.names if name != _AIR)

    def parse(self, reader: Reader, context: Context) -> str:
        name = full_name(reader.word("an item").lower())
        if name == _AIR or name not in context.game.tables.items:
            raise reader.mismatch("an item")
        return name


class BlockKind(Enumerated[str]):
    label = "Block"

    def words(self, context: Context) -> Iterable[str]:
        return map(short_name, context.game.tables.blocks.names)

    def parse(self, reader: Reader, context: Context) -> str:
        name = full_name(reader.word("a block").lower())
        if name not in context.game.tables.blocks:
            raise reader.mismatch("a block")
        return name


class BlockStatesKind(Kind[dict[str, PropertyValue]]):
    """As in `["pillar_axis"="x", "age"=3, "open_bit"=true]`."""

    label = "block states"
    wire_type = ParameterType.BLOCK_STATES

    def parse(self, reader: Reader, context: Context) -> dict[str, PropertyValue]:
        if reader.peek() != "[":
            raise reader.mismatch("[block states]")
        states: dict[str, PropertyValue] = {}
        for _ in reader.entries():
            key = reader.string("the name of a state")
            if key in states:
                raise reader.mismatch("each state only once")
            reader.expect("=")
            states[key] = self._value(reader)
        return states

    def _value(self, reader: Reader) -> PropertyValue:
        expected = "true, false, a whole number or a quoted word"
        if reader.peek() == '"':
            return reader.string(expected)
        found = reader.match(_UNQUOTED_VALUE, expected)
        return found[1].lower() == "true" if found[1] else int(found[0])


class EntityTypeKind(Enumerated[str]):
    """A type that can be summoned."""

    label = "EntityType"

    def words(self, context: Context) -> Iterable[str]:
        names = context.game.entities.registry.names(summonable_only=True)
        shorts = [short_name(name) for name in names]
        return sorted({*shorts, *(short.removesuffix(_REMADE) for short in shorts)})

    def parse(self, reader: Reader, context: Context) -> str:
        return read_entity_type(reader, context.game.entities.registry.names(summonable_only=True))


def read_entity_type(reader: Reader, known: Collection[str]) -> str:
    """The full id. Without a namespace it is the game's own, or else the only custom one."""
    word = reader.word("an entity type").lower()
    for name in (full_name(word), full_name(word) + _REMADE):
        if name in known:
            return name
    namesakes = [name for name in known if name.partition(":")[2] == word]
    if len(namesakes) != 1:
        raise reader.mismatch(" or ".join(namesakes) or "an entity type that this server has")
    return namesakes[0]
