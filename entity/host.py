"""What entities may ask of the game around them.

The server implements these, and so does the test kit by running the server's code. Call them,
but do not implement them: they gain members as the game grows.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Protocol

from wildrock.entity.reports import Report
from wildrock.world import BlockState
from wildrock.world.events import EventBus
from wildrock.world.geometry import Point
from wildrock.world.grid import BlockGrid
from wildrock.world.items import ItemStack
from wildrock.world.rules import Difficulty, GameRules
from wildrock.world.tables import BlockTable

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.manager import Manager


class BlockHost(Protocol):
    @property
    def _grid(self) -> BlockGrid: ...

    @property
    def _block_table(self) -> BlockTable: ...

    def get_block(self, at: Point) -> BlockState:
        """The block that holds a point. Air where no chunk is loaded."""

    def set_block(self, at: Point, block: BlockState | str) -> bool:
        """Put a block state, or a block by name. False where no chunk is loaded."""


class ActorHost(Protocol):
    @property
    def entities(self) -> Manager:
        """Spawning, and every question about who is where."""

    def _new_unique_id(self) -> int: ...

    def max_stack_size(self, item: str) -> int: ...

    def collect_item(self, player: Actor, stack: ItemStack) -> int:
        """Give a player as much of a stack as fits. Returns how many that was."""

    def _collect_experience(self, player: Actor, points: int) -> bool: ...


class EnvironmentHost(Protocol):
    @property
    def random(self) -> Random:
        """The world's seeded generator. Use no other, and tests will repeat exactly."""

    @property
    def is_daytime(self) -> bool: ...

    @property
    def is_sunny(self) -> bool:
        """By day, unless it rains."""

    def _rains_at(self, at: Point) -> bool: ...

    @property
    def difficulty(self) -> Difficulty: ...

    @property
    def rules(self) -> GameRules: ...


class NotificationHost(Protocol):
    @property
    def events(self) -> EventBus: ...

    def _report(self, report: Report) -> None: ...


class Host(BlockHost, ActorHost, EnvironmentHost, NotificationHost, Protocol):
    """The whole game, as an entity sees it."""
