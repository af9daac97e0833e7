"""What a field's annotation may say beyond its type and its wire."""

from dataclasses import dataclass

from wildrock.protocol.codec.wires import Primitive


@dataclass(frozen=True)
class Limit:
    """The most items or bytes that a list, string or blob is read with."""

    length: int


@dataclass(frozen=True)
class Counted:
    """The length of a list, string or blob is this kind of number, not a uvarint."""

    wire: Primitive


@dataclass(frozen=True)
class OmittedIfEmpty:
    """The list has a presence byte, and an absent list is an empty one."""


@dataclass(frozen=True)
class Since:
    """The first protocol with this field. Older ones read it as its default."""

    protocol: int


@dataclass(frozen=True)
class Until:
    """The last protocol with this field. Newer ones read it as its default."""

    protocol: int


@dataclass(frozen=True)
class AnnouncedUntil:
    """Up to this protocol an extra presence byte comes first.

    It is always written as 1. A 0 is read as the field's default, if it has one.
    """

    protocol: int


class When:
    """The field is on the wire only if an earlier one has one of these values."""

    def __init__(self, field: str, *values: object) -> None:
        self.field = field
        self.values = values


TABLE = Limit(65_536)
"""For the server's long lists: items, recipes, command values."""
BULK = Limit(8 * 1024 * 1024)
"""For logins, skins and chunks. A real login with a persona skin can pass 2 MiB."""
