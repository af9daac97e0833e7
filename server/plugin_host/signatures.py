"""From the annotations that plugins may write to the kinds of parameter that commands read."""

import inspect
import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, Literal, get_args, get_origin, get_type_hints

from wildrock import plugins
from wildrock.entity import Actor
from wildrock.plugins.parameters import TextKind
from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.declaration import Parameter
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import coordinates, names, scalars, targets
from wildrock.server.commands.parameters.annotations import bounds_in, unwrap
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.reader import Reader
from wildrock.world import BlockPos, Vec3

MOST_PARAMETERS = 32
_MOST_CHOICES = 1024
_CHOICE = re.compile(r"[\w.:+-]{1,64}")
_READABLE = (
    "int, float, bool, str, a Literal of words, an Enum, Player, list[Player], Actor, "
    "list[Actor], Vec3, BlockPos, ItemId, BlockId, EntityId or RestOfLine"
)


class _Text(Kind[str]):
    label = "string"

    def parse(self, reader: Reader, context: Context) -> str:
        return reader.string("a word, or text in quotes")


class _RestOfLine(Kind[str]):
    label = "text"
    wire_type = ParameterType.RAW_TEXT

    def parse(self, reader: Reader, context: Context) -> str:
        return reader.match(re.compile(".+"), "some text")[0].rstrip()


class _OnePlayer(targets.PlayersKind):
    def resolve(self, parsed: Any, context: Context) -> Any:
        players = super().resolve(parsed, context)
        if len(players) > 1:
            raise CommandError(f"Only one player is allowed, but {len(players)} matched.")
        return players[0]


class _Members(scalars.Choice[Enum]):
    @property
    def enum_name(self) -> str:
        # Clients treat enums with certain names, such as "Item", in their own way.
        return f"Plugin{self.label}"


_FIXED: dict[object, Kind[Any]] = {
    bool: scalars.BOOLEAN,
    str: _Text(),
    plugins.Player: _OnePlayer(),
    list[plugins.Player]: targets.PlayersKind(),
    Actor: targets.OneTargetKind(),
    list[Actor]: targets.TargetsKind(),
    Vec3: coordinates.PositionKind(),
    BlockPos: coordinates.BlockPositionKind(),
    TextKind.ITEM: names.ItemKind(),
    TextKind.BLOCK: names.BlockKind(),
    TextKind.ENTITY: names.EntityTypeKind(),
    TextKind.REST_OF_LINE: _RestOfLine(),
}


def read_signature(function: Callable[..., object]) -> tuple[bool, list[Parameter]]:
    """Whether its first parameter wants a Player rather than any Sender, and the others."""
    hints = get_type_hints(function, include_extras=True)
    declared = list(inspect.signature(function).parameters.values())
    sender = hints.get(declared[0].name, plugins.Sender) if declared else None
    if sender not in (plugins.Sender, plugins.Player):
        raise TypeError("a command's first parameter is `sender: Sender`, or `player: Player`")
    parameters = []
    for each in declared[1:]:
        kind = _kind_of(hints.get(each.name))
        if kind is None:
            raise TypeError(f"annotate the parameter `{each}` with {_READABLE}")
        if isinstance(kind, _RestOfLine) and each is not declared[-1]:
            raise TypeError(f"`{each.name}` takes the rest of the line, so it must come last")
        parameters.append(Parameter.declared(each, kind))
    return sender is plugins.Player, parameters


def _kind_of(annotation: object) -> Kind[Any] | None:
    base, details = unwrap(annotation)
    if text := next((each for each in details if isinstance(each, TextKind)), None):
        return _FIXED[text]
    if get_origin(base) is Literal:
        return scalars.Keywords(_typeable(get_args(base)))
    if isinstance(base, type) and issubclass(base, Enum):
        label, *_ = _typeable([base.__name__])
        _typeable(base.__members__)
        return _Members(label, base.__members__)
    if base in (int, float):
        return (scalars.IntKind if base is int else scalars.FloatKind)(bounds_in(details))
    return _FIXED.get(base)


def _typeable(choices: Iterable[Any]) -> list[str]:
    words = list(choices)
    if not 0 < len(words) <= _MOST_CHOICES:
        raise TypeError(f"a choice has 1 to {_MOST_CHOICES} words, not {len(words)}")
    for word in words:
        if not (isinstance(word, str) and _CHOICE.fullmatch(word)):
            raise TypeError(f"each choice is one word of at most 64 letters, unlike {word!r}")
    return words
