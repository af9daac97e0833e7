"""What the game layer knows of a transport: a link that carries whole batches, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey


class LinkClosed(Exception):
    """The link has ended. `fault` is true when the peer broke the protocol or a limit."""

    def __init__(self, reason: str, *, fault: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fault = fault


class GameType(IntEnum):
    """The game modes that a server list knows."""

    SURVIVAL = 0
    CREATIVE = 1
    ADVENTURE = 2


@dataclass(frozen=True, slots=True)
class ServerStatus:
    """What the game's server list shows."""

    name: str
    level_name: str
    protocol: int
    version: str
    players: int
    max_players: int
    creative: bool
    adventure: bool = False

    @property
    def game_type(self) -> GameType:
        if self.creative:
            return GameType.CREATIVE
        return GameType.ADVENTURE if self.adventure else GameType.SURVIVAL


class Link(Protocol):
    """One client's reliable, ordered channel. Batches carry none of the transport's framing."""

    @property
    def address(self) -> tuple[str, int]:
        """The peer's host and port."""

    @property
    def needs_encryption(self) -> bool:
        """Whether the game's own cipher is to be used, because the transport has none."""

    @property
    def client_key(self) -> EllipticCurvePublicKey | None:
        """The key that the peer proved to be its own while connecting, which its Login must name.

        None if it offered no identity, or the transport asks for none.
        """

    @property
    def backlog(self) -> int:
        """Bytes given to `send` that the peer has not acknowledged yet."""

    def send(self, batch: bytes) -> None:
        """Queue a batch without waiting. Does nothing once the link has ended."""

    async def receive(self) -> bytes:
        """Wait for the next batch. Raises LinkClosed at the end."""

    async def receive_while(self, take: Callable[[bytes], bool]) -> None:
        """Give each batch to `take` as it comes, until that returns False or raises.

        This spares a task switch for each batch. Raises LinkClosed at the end.
        """

    async def aclose(self) -> None:
        """Deliver what is queued, within a short limit, then end the link."""
