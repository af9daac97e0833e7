"""Where each game system plugs in what it does, so that the code which notices need not know it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, ParamSpec

from wildrock.entity import Actor
from wildrock.world import BlockPos, BlockState, ChunkPos, Face, Vec3
from wildrock.world.items import full_name
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_P = ParamSpec("_P")


@dataclass(frozen=True, slots=True)
class Click:
    """A player's use of a block that is within their reach."""

    player: Player
    pos: BlockPos
    block: BlockState
    face: Face
    point: Vec3
    """Where on the block, from 0 to 1 along each axis."""

    @property
    def beside(self) -> BlockPos:
        return self.pos.beside(self.face)


class ByName(Generic[_P]):
    """Handlers for blocks or items, by name. One that returns true has the last word."""

    def __init__(self) -> None:
        self._handlers: dict[str, list[Callable[_P, object]]] = {}

    def add(self, names: Iterable[str], handler: Callable[_P, object]) -> None:
        for name in names:
            self._handlers.setdefault(full_name(name), []).append(handler)

    def __contains__(self, name: str) -> bool:
        return name in self._handlers

    def __iter__(self) -> Iterator[str]:
        return iter(self._handlers)

    def run(self, name: str, /, *args: _P.args, **kwargs: _P.kwargs) -> bool:
        """Whether a handler dealt with it."""
        return any(handler(*args, **kwargs) for handler in self._handlers.get(name, ()))


@dataclass(frozen=True, slots=True)
class Hooks:
    # By the block's name.
    block_used: ByName[[Click]] = field(default_factory=ByName)
    """Tried first, unless the player sneaks with something in hand."""
    block_added: ByName[[BlockChange]] = field(default_factory=ByName)
    """Whoever set it, and also if only its properties changed. It runs inside `set_block`."""
    block_removed: ByName[[BlockChange]] = field(default_factory=ByName)
    """Another kind of block has taken its place. It runs inside `set_block`."""
    neighbour_changed: ByName[[BlockPos, BlockState]] = field(default_factory=ByName)
    scheduled_tick: ByName[[BlockPos, BlockState]] = field(default_factory=ByName)
    random_tick: ByName[[BlockPos, BlockState]] = field(default_factory=ByName)

    # By the held item's name.
    item_used_on_block: ByName[[Click]] = field(default_factory=ByName)
    """Tried before the item is placed as a block."""
    item_used_on_actor: ByName[[Player, Actor]] = field(default_factory=ByName)
    item_used: ByName[[Player]] = field(default_factory=ByName)
    item_released: ByName[[Player]] = field(default_factory=ByName)

    chunk_loaded: list[Callable[[ChunkPos], object]] = field(default_factory=list)
    chunk_unloading: list[Callable[[ChunkPos], object]] = field(default_factory=list)
    before_save: list[Callable[[], object]] = field(default_factory=list)
    """The last chance to write live state into block entities or the level's record."""
    player_started: list[Callable[[Player], object]] = field(default_factory=list)
    """The client has been sent its world, and may now be sent anything."""
    player_leaving: list[Callable[[Player], object]] = field(default_factory=list)
    """Runs before the player is saved."""
