"""What players do. Events about any actor, such as EntityHurt, are in `wildrock.entity`."""

from dataclasses import dataclass

from wildrock.entity.actor import WORLD_LIMIT, checked_position
from wildrock.plugins.interfaces import Player
from wildrock.world import BlockPos, BlockState, Cancellable, Event, ItemStack, Vec3
from wildrock.world.items import checked_drops


@dataclass
class PlayerJoin(Event):
    """A player has finished loading and can be seen."""

    player: Player


@dataclass
class PlayerQuit(Event):
    player: Player


@dataclass
class PlayerRespawn(Event):
    """Handlers may change `position`."""

    player: Player
    position: Vec3

    def _check(self) -> None:
        self.position = checked_position(self.position, WORLD_LIMIT)


@dataclass
class PlayerMove(Cancellable):
    player: Player
    destination: Vec3


@dataclass
class PlayerChat(Cancellable):
    """Handlers may change `message`."""

    player: Player
    message: str

    def _check(self) -> None:
        if not isinstance(self.message, str):
            raise TypeError(f"message must be text, not {self.message!r}")


@dataclass
class PlayerCommand(Cancellable):
    player: Player
    line: str


@dataclass
class BlockBreak(Cancellable):
    """Handlers may edit `drops`."""

    player: Player
    position: BlockPos
    block: BlockState
    drops: list[ItemStack]

    def _check(self) -> None:
        self.drops = checked_drops(self.drops)


@dataclass
class BlockPlace(Cancellable):
    """Handlers may change `block`."""

    player: Player
    position: BlockPos
    block: BlockState

    def _check(self) -> None:
        if not isinstance(self.block, BlockState):
            raise TypeError(f"block must be a BlockState, not {self.block!r}")


@dataclass
class BlockUse(Cancellable):
    """A player is about to use a block that does something, such as a door, a chest or a bed."""

    player: Player
    position: BlockPos
    block: BlockState


@dataclass
class ItemDrop(Cancellable):
    player: Player
    stack: ItemStack


@dataclass
class ItemUse(Cancellable):
    """A player is about to use what they hold: to eat, throw or shoot, or on a block or a mob."""

    player: Player
    stack: ItemStack
