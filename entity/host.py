"""What entities may ask of the game around them.

The server implements these, and so does the test kit by running the server's code. Call them,
but do not implement them: they gain members as the game grows.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Protocol

from wildrock.entity.appearance.reports import Report
from wildrock.world import BlockState
from wildrock.world.events import EventBus
from wildrock.world.faults import Faults
from wildrock.world.geometry import Point
from wildrock.world.grid import BlockGrid
from wildrock.world.items import ItemStack
from wildrock.world.rules import Difficulty, GameRules
from wildrock.world.tables import BlockTable, ItemTable
from wildrock.world.tables.records import Biome

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor
    from wildrock.entity.manager import Manager
    from wildrock.entity.village.villages import Villages


class BlockHost(Protocol):
    @property
    def _grid(self) -> BlockGrid: ...

    @property
    def _block_table(self) -> BlockTable: ...

    def get_block(self, at: Point) -> BlockState:
        """The block that holds a point. Air where no chunk is loaded."""

    def set_block(self, at: Point, block: BlockState | str) -> bool:
        """Put a block state, or a block by name. False where no chunk is loaded."""

    def block_state(self, name: str, /, **properties: int | str) -> BlockState:
        """A block with these properties, and its defaults for the rest."""

    def is_loaded(self, at: Point) -> bool: ...


class WorkHost(Protocol):
    """What mobs do to the land. It is for the caller to heed `rules.mob_griefing`."""

    def destroy_block(self, at: Point, *, drop_chance: float = 1.0) -> bool:
        """Break a block, both halves of a door, with particles and drops. False if it was air."""

    def is_door_open(self, at: Point) -> bool: ...

    def set_door_open(self, at: Point, wanted: bool) -> bool:
        """Swing a door, trapdoor or gate, with its sound. False if nothing moved."""

    def explode(
        self,
        centre: Point,
        power: float,
        *,
        source: Actor | None = None,
        breaks_blocks: bool = True,
        causes_fire: bool = False,
    ) -> bool:
        """The source is blamed, and spared. False if a plugin cancels it."""


class DisplayHost(Protocol):
    """What those nearby see and hear."""

    def show_cracks(self, at: Point, ticks: int | None) -> None:
        """Crack a block over so many ticks, without breaking it. None mends it."""

    def play_sound(self, sound: str, at: Point, *, volume: float = 1.0, pitch: float = 1.0) -> None:
        """By its name in the resource pack, such as "random.pop"."""

    def show_particle(self, particle: str, at: Point) -> None:
        """By its name in the resource pack, such as "minecraft:heart_particle"."""

    def level_event(self, number: int, at: Point, data: int = 0) -> None:
        """One of the game's numbered effects, such as 2002 for a potion's splash."""


class ActorHost(Protocol):
    @property
    def entities(self) -> Manager:
        """Spawning, and every question about who is where."""

    @property
    def villages(self) -> Villages: ...

    def _new_unique_id(self) -> int: ...

    def max_stack_size(self, item: str) -> int: ...

    @property
    def _item_table(self) -> ItemTable: ...

    def _smelted(self, stack: ItemStack) -> ItemStack | None: ...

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
    def _world_age(self) -> int:
        """In ticks."""

    @property
    def is_sunny(self) -> bool:
        """By day, unless it rains."""

    @property
    def is_raining(self) -> bool: ...

    @property
    def is_thundering(self) -> bool: ...

    def rains_at(self, at: Point) -> bool:
        """Not under a roof, in a desert, or where it snows instead."""

    def is_under_roof(self, at: Point) -> bool:
        """Whether any block, even glass or leaves, is over the head of one who stands there."""

    def light(self, at: Point) -> int:
        """From 0 to 15, at this hour and in this weather."""

    def sky_light(self, at: Point) -> int:
        """As at noon, so 15 is the open sky."""

    def block_light(self, at: Point) -> int: ...

    def biome_at(self, at: Point) -> Biome: ...

    @property
    def difficulty(self) -> Difficulty: ...

    @property
    def rules(self) -> GameRules: ...


class NotificationHost(Protocol):
    @property
    def events(self) -> EventBus: ...

    @property
    def _faults(self) -> Faults: ...

    @property
    def _check_thread(self) -> Callable[[], None]:
        """Call it before touching the world: it raises on any thread but the world's."""

    def _report(self, report: Report) -> None: ...


class Host(
    BlockHost, WorkHost, DisplayHost, ActorHost, EnvironmentHost, NotificationHost, Protocol
):
    """The whole game, as an entity sees it."""
