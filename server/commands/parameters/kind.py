"""What every type of parameter can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.reader import Reader

_Parsed = TypeVar("_Parsed")


class Kind(ABC, Generic[_Parsed]):
    """An argument is read in two steps, so that trying an overload has no effects."""

    label: str
    """The type as a usage line shows it."""
    wire_type: ParameterType = ParameterType.STRING

    @abstractmethod
    def parse(self, reader: Reader, context: Context) -> _Parsed:
        """Read the argument. Raises Mismatch."""

    def resolve(self, parsed: _Parsed, context: Context) -> object:
        """What the function is given, once its overload is chosen. Raises CommandError."""
        return parsed


class Enumerated(Kind[_Parsed]):
    """One word out of a list, which clients are sent."""

    @property
    def enum_name(self) -> str:
        return self.label

    @abstractmethod
    def words(self, context: Context) -> Iterable[str]:
        """What to offer. It must be the same for all senders with the same rights."""
