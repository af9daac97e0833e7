"""What the server and its players do. Those about any actor are in `wildrock.entity`."""

from dataclasses import dataclass
from uuid import UUID

from wildrock.entity import Damage
from wildrock.entity.actor import WORLD_LIMIT, checked_position
from wildrock.plugins.checks import checked_text
from wildrock.plugins.interfaces import Player
from wildrock.world import BlockPos, BlockState, Cancellable, Event, ItemStack, Vec3
from wildrock.world.items import checked_drops
from wildrock.world.rules import GameMode


@dataclass(kw_only=True)
class ServerStart(Event):
    """Every plugin has loaded, and the first tick is next. A reload does not repeat it."""


@dataclass(kw_only=True)
class ServerStop(Event):
    """The server is about to stop. Players are still on, and the last save is yet to come."""


@dataclass(kw_only=True)
class WorldSave(Event):
    """A save is on disk. The last one, at a stop, comes after plugins are unloaded."""


@dataclass(kw_only=True)
class PlayerLogin(Cancellable):
    """Someone whom the server's own lists admit is about to be let in. They have no body yet.

    They may have been sent the resource packs already, so refusing them keeps no pack secret.
    """

    name: str
    uuid: UUID
    xuid: str
    address: str
    """Their IP address."""
    refusal: str = "You may not join this server."
    """What they are told if it is cancelled."""

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.cancel()

    def _check(self) -> None:
        checked_text(self.refusal, "refusal")


class _Announced(Event):
    message: str | None

    def _check(self) -> None:
        if self.message is not None:
            checked_text(self.message, "message")


@dataclass(kw_only=True)
class PlayerJoin(_Announced):
    """A player has finished loading and can be seen. Everyone is told `message`, unless None."""

    player: Player
    message: str | None


@dataclass(kw_only=True)
class PlayerQuit(_Announced):
    """A player is leaving, and has yet to be saved. The others are told `message`, unless None."""

    player: Player
    message: str | None


@dataclass(kw_only=True)
class PlayerDeath(_Announced):
    """It follows their EntityDeath, which has the drops. Everyone is told `message`."""

    player: Player
    damage: Damage
    message: str | None


@dataclass(kw_only=True)
class PlayerRespawn(Event):
    """Handlers may change `position`."""

    player: Player
    position: Vec3

    def _check(self) -> None:
        self.position = checked_position(self.position, WORLD_LIMIT)


@dataclass(kw_only=True)
class PlayerMove(Cancellable):
    player: Player
    destination: Vec3


@dataclass(kw_only=True)
class PlayerTeleport(Cancellable):
    """By a command, a plugin or an item. Handlers may change `destination`."""

    player: Player
    destination: Vec3

    def _check(self) -> None:
        self.destination = checked_position(self.destination, WORLD_LIMIT)


@dataclass(kw_only=True)
class PlayerGameMode(Cancellable):
    """A player's game mode is about to change. Handlers may change `game_mode`."""

    player: Player
    game_mode: GameMode

    def _check(self) -> None:
        self.game_mode = GameMode(self.game_mode)


@dataclass(kw_only=True)
class PlayerSleep(Cancellable):
    """A player is about to lie down. The bed has become their respawn point either way."""

    player: Player
    bed: BlockPos


@dataclass(kw_only=True)
class PlayerEat(Cancellable):
    """A player is about to swallow one of an item: food, a potion, milk or a slice of cake."""

    player: Player
    stack: ItemStack


@dataclass(kw_only=True)
class PlayerChat(Cancellable):
    """Handlers may change `message`."""

    player: Player
    message: str

    def _check(self) -> None:
        checked_text(self.message, "message")


@dataclass(kw_only=True)
class PlayerCommand(Cancellable):
    """Handlers may change `line`."""

    player: Player
    line: str

    def _check(self) -> None:
        checked_text(self.line, "line")


@dataclass(kw_only=True)
class BlockBreak(Cancellable):
    """Handlers may edit `drops`."""

    player: Player
    position: BlockPos
    block: BlockState
    drops: list[ItemStack]

    def _check(self) -> None:
        self.drops = checked_drops(self.drops)


@dataclass(kw_only=True)
class BlockPlace(Cancellable):
    """Handlers may change `block`."""

    player: Player
    position: BlockPos
    block: BlockState

    def _check(self) -> None:
        if not isinstance(self.block, BlockState):
            raise TypeError(f"block must be a BlockState, not {self.block!r}")


@dataclass(kw_only=True)
class BlockUse(Cancellable):
    """A player is about to use a block that does something, such as a door, a chest or a bed."""

    player: Player
    position: BlockPos
    block: BlockState


@dataclass(kw_only=True)
class ItemDrop(Cancellable):
    player: Player
    stack: ItemStack


@dataclass(kw_only=True)
class ItemUse(Cancellable):
    """A player is about to use what they hold: to eat, throw or shoot, or on a block or a mob."""

    player: Player
    stack: ItemStack


@dataclass(kw_only=True)
class ItemCraft(Cancellable):
    """A player is about to take what they have crafted. `stack` counts the whole batch."""

    player: Player
    stack: ItemStack
