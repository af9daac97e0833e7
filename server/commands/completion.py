"""Describing commands to a client, which completes them as they are typed."""

from collections.abc import Iterable
from dataclasses import replace

from wildrock.protocol import packets
from wildrock.protocol.packets import CommandPermission
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command, Parameter
from wildrock.server.commands.parameters.kind import Enumerated, Kind


class _Enums:
    """Numbers each enum once, and each value once across all of them."""

    def __init__(self) -> None:
        self.values: dict[str, int] = {}
        self.enums: list[packets.CommandEnum] = []
        self._indices: dict[tuple[str, tuple[str, ...]], int] = {}

    def index(self, name: str, values: Iterable[str]) -> int:
        key = (name, tuple(values))
        if key not in self._indices:
            self._indices[key] = len(self.enums)
            # Clients know an enum by its name, so two that differ must not share one.
            if any(enum.name == name for enum in self.enums):
                name += str(len(self.enums))
            indices = tuple(self.values.setdefault(value, len(self.values)) for value in key[1])
            self.enums.append(packets.CommandEnum(name, indices))
        return self._indices[key]


def available_commands(commands: Iterable[Command], context: Context) -> packets.AvailableCommands:
    enums = _Enums()
    types: dict[Kind[object], packets.ParameterType] = {}

    def describe(parameter: Parameter) -> packets.CommandParameter:
        kind = parameter.kind
        if isinstance(kind, Enumerated) and kind not in types:
            types[kind] = packets.enum_parameter(enums.index(kind.enum_name, kind.words(context)))
        wire_type = types.get(kind, kind.wire_type)
        return packets.CommandParameter(parameter.name, wire_type, parameter.optional)

    described = []
    for command in commands:
        for_all = command.access is Access.EVERYONE
        data = packets.CommandData(
            name=command.name,
            description=command.description,
            permission=CommandPermission.ANY if for_all else CommandPermission.GAME_DIRECTORS,
            overloads=tuple(
                packets.CommandOverload(parameters=tuple(map(describe, overload.parameters)))
                for overload in command.overloads
            ),
        )
        if len(command.names) > 1:
            aliases = enums.index(f"{command.name.title()}Aliases", command.names)
            data = replace(data, aliases_enum_index=aliases)
        described.append(data)
    return packets.AvailableCommands(
        enum_values=tuple(enums.values), enums=tuple(enums.enums), commands=tuple(described)
    )
