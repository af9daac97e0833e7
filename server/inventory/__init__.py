"""What a player carries: the slots, how they are saved, and the client's view of them."""

from wildrock.server.inventory.inventory import Inventory, InventorySnapshot
from wildrock.server.inventory.owner import ScreenOwner
from wildrock.server.inventory.records import read_inventory, write_inventory
from wildrock.server.inventory.screen import InventoryScreen

__all__ = [
    "Inventory",
    "InventoryScreen",
    "InventorySnapshot",
    "ScreenOwner",
    "read_inventory",
    "write_inventory",
]
