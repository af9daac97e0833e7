"""Commands: what a client may complete, what it asks for, and the reply."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record
from wildrock.protocol.codec.marks import TABLE
from wildrock.protocol.codec.types import I64, NIL_UUID, U8, U16, U32, Unused, Uuid
from wildrock.protocol.codec.wires import Mapped, string, u32
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets.players import CommandPermission

__all__ = [
    "MAX_DESCRIPTION_LENGTH",
    "AvailableCommands",
    "CommandData",
    "CommandEnum",
    "CommandOrigin",
    "CommandOutput",
    "CommandOverload",
    "CommandParameter",
    "CommandRequest",
    "OutputMessage",
    "ParameterType",
    "SetCommandsEnabled",
    "SoftEnum",
    "enum_parameter",
    "soft_enum_parameter",
]

MAX_DESCRIPTION_LENGTH = 950
_NO_ALIASES = 0xFFFFFFFF
_VALID = 0x100000
_ENUM = 0x200000
_SOFT_ENUM = 0x4000000


class ParameterType(OpenEnum):
    """The built-in types. See also enum_parameter and soft_enum_parameter."""

    INT = _VALID | 1
    FLOAT = _VALID | 3
    VALUE = _VALID | 4
    """A number that may be relative, such as an angle."""
    TARGET = _VALID | 8
    STRING = _VALID | 56
    BLOCK_POSITION = _VALID | 64
    POSITION = _VALID | 65
    MESSAGE = _VALID | 67
    RAW_TEXT = _VALID | 70
    JSON = _VALID | 74
    BLOCK_STATES = _VALID | 84
    COMMAND = _VALID | 87


def enum_parameter(index: int) -> ParameterType:
    """The type of a parameter whose values are `AvailableCommands.enums[index]`."""
    return ParameterType(_VALID | _ENUM | index)


def soft_enum_parameter(index: int) -> ParameterType:
    """The type of a parameter whose values are `AvailableCommands.soft_enums[index]`."""
    return ParameterType(_VALID | _SOFT_ENUM | index)


@record()
class CommandParameter:
    name: str
    type: Annotated[ParameterType, u32]
    optional: bool = False
    options: U8 = 0
    """1 shows an enum's name in place of its values."""


@record(kw_only=True)
class CommandOverload:
    chaining: Unused = None
    parameters: tuple[CommandParameter, ...] = ()


def _permission_name(permission: CommandPermission) -> str:
    return permission.name.replace("_", "").lower()


def _permission_named(name: str) -> CommandPermission:
    for permission in CommandPermission:
        if _permission_name(permission) == name:
            return permission
    raise ProtocolError(f"there is no permission {name!r}")


permission_name = Mapped(string, _permission_named, _permission_name)


@record(kw_only=True)
class CommandData:
    name: str
    description: str = ""
    flags: U16 = 0
    permission: Annotated[CommandPermission, permission_name] = CommandPermission.ANY
    aliases_enum_index: U32 = _NO_ALIASES
    chained_subcommands: Unused = None
    overloads: tuple[CommandOverload, ...] = (CommandOverload(),)

    def validate(self) -> None:
        if self.name != self.name.lower():
            raise ProtocolError(f"the name of the command {self.name!r} must be lower case")
        if len(self.description) > MAX_DESCRIPTION_LENGTH or "\n" in self.description:
            raise ProtocolError(f"the description of {self.name!r} must be one short line")


@record()
class CommandEnum:
    name: str
    value_indices: Annotated[tuple[U32, ...], TABLE]
    """Into the packet's `enum_values`."""


@record()
class SoftEnum:
    """An enum that only suggests its values."""

    name: str
    values: Annotated[tuple[str, ...], TABLE]


@packet(76, kw_only=True)
class AvailableCommands(Packet):
    enum_values: Annotated[tuple[str, ...], TABLE] = ()
    chained_subcommand_values: Unused = None
    suffixes: Unused = None
    enums: tuple[CommandEnum, ...] = ()
    chained_subcommands: Unused = None
    commands: tuple[CommandData, ...] = ()
    soft_enums: tuple[SoftEnum, ...] = ()
    constraints: Unused = None

    def validate(self) -> None:
        for enum in self.enums:
            if max(enum.value_indices, default=-1) >= len(self.enum_values):
                raise ProtocolError(f"the enum {enum.name!r} names a value that is not listed")


@packet(59)
class SetCommandsEnabled(Packet):
    enabled: bool


@record()
class CommandOrigin:
    kind: str = "player"
    uuid: Uuid = NIL_UUID
    request_id: str = ""
    unique_id: I64 = 0


@packet(77)
class CommandRequest(Packet):
    line: str
    """With its leading slash."""
    origin: CommandOrigin = CommandOrigin()
    internal: bool = False
    version: str = "latest"


@record()
class OutputMessage:
    text: str
    success: bool = True
    parameters: tuple[str, ...] = ()


@packet(79, kw_only=True)
class CommandOutput(Packet):
    origin: CommandOrigin = CommandOrigin()
    """That of the request."""
    kind: str = "alloutput"
    success_count: U32 = 0
    messages: tuple[OutputMessage, ...] = ()
    data_set: str | None = None
