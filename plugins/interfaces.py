"""The server and its players, as plugins see them. The server implements these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol
from uuid import UUID

from wildrock.entity import Actor, Host
from wildrock.world import ItemStack, Vec3
from wildrock.world.rules import GameMode


class Inventory(Protocol):
    """A player's 36 slots, of which 0 to 8 are the hotbar."""

    held: ItemStack | None

    def __getitem__(self, slot: int) -> ItemStack | None: ...

    def __setitem__(self, slot: int, stack: ItemStack | None) -> None: ...

    def __iter__(self) -> Iterator[ItemStack | None]: ...

    def add(self, stack: ItemStack) -> int:
        """Returns how many fitted."""

    def count(self, name: str) -> int: ...


class Player(Protocol):
    """Someone who is online."""

    game_mode: GameMode

    @property
    def actor(self) -> Actor:
        """Their body, which goals and entity events deal in: health, effects, teleporting."""

    @property
    def name(self) -> str: ...

    @property
    def uuid(self) -> UUID: ...

    @property
    def position(self) -> Vec3: ...

    @property
    def is_operator(self) -> bool: ...

    @property
    def inventory(self) -> Inventory: ...

    def send_message(self, text: str) -> None: ...

    def kick(self, reason: str) -> None: ...


class Server(Host, Protocol):
    """The Host that entities see, plus the people. Use it on the world thread only."""

    @property
    def players(self) -> Sequence[Player]: ...

    def player_of(self, actor: Actor | None) -> Player | None:
        """The player whose body this is, if it is one."""

    def broadcast(self, text: str) -> None:
        """Show a message to everyone, and log it."""
