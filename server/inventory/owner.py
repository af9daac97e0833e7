"""What an inventory screen needs of its player."""

from typing import Protocol

from wildrock.protocol.packets import Packet
from wildrock.world.geometry import Vec3
from wildrock.world.items import ItemStack


class ScreenOwner(Protocol):
    @property
    def runtime_id(self) -> int: ...

    @property
    def position(self) -> Vec3: ...

    @property
    def is_creative(self) -> bool: ...

    @property
    def can_use_items(self) -> bool:
        """False while dead or a spectator."""

    def send(self, packet: Packet, /) -> None: ...

    def may_craft(self, stack: ItemStack, /) -> bool:
        """Asked before anything has changed."""

    def may_throw(self, stack: ItemStack, /) -> bool:
        """Asked while the stack is still in the inventory. A yes does not oblige us to throw it."""

    def throw(self, stack: ItemStack, /) -> None:
        """Drop into the world a stack that has already left the inventory."""
