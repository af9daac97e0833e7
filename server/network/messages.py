"""Everything that crosses between the network thread and the world thread.

An epoch numbers one connection and is never reused, so a message that arrives after its
connection has ended does nothing.
"""

from dataclasses import dataclass

from wildrock.protocol.login import OfferedPack, Profile
from wildrock.protocol.packets import Packet
from wildrock.protocol.transport import ServerStatus


@dataclass(frozen=True, slots=True)
class Knocked:
    """A client has proved who it is. It gets no packs until the world answers Welcome or Kick."""

    epoch: int
    profile: Profile


@dataclass(frozen=True, slots=True)
class Joined:
    """A client has logged in and waits for the world to start its game."""

    epoch: int
    profile: Profile
    protocol: int
    address: tuple[str, int]
    packs: frozenset[str] = frozenset()
    """The ids of the resource packs that it was told to use."""


@dataclass(frozen=True, slots=True)
class Received:
    epoch: int
    packet: Packet


@dataclass(frozen=True, slots=True)
class Congested:
    """The client has fallen behind what is sent to it, or has caught up again."""

    epoch: int
    congested: bool


@dataclass(frozen=True, slots=True)
class Left:
    """The last message of an epoch. Exactly one follows each Joined, after a Kick too."""

    epoch: int
    reason: str
    fault: bool = False
    """The network ended it for a fault, and has written the one log line that this may cost."""


@dataclass(frozen=True, slots=True)
class Deliver:
    """Send one batch. The payload is encoded packets, each wrapped by `protocol.batch.frame`."""

    epoch: int
    payload: bytes


@dataclass(frozen=True, slots=True)
class Kick:
    """Show the client this message, after whatever was delivered, and end its connection."""

    epoch: int
    message: str


@dataclass(frozen=True, slots=True)
class Welcome:
    epoch: int


@dataclass(frozen=True, slots=True)
class Status:
    """Change what the server list shows."""

    status: ServerStatus


@dataclass(frozen=True, slots=True)
class OfferPacks:
    """Change the resource packs for those who connect from now on."""

    packs: tuple[OfferedPack, ...]


ToWorld = Knocked | Joined | Received | Congested | Left
FromWorld = Deliver | Kick | Welcome | Status | OfferPacks
