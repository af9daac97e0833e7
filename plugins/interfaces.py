"""The server and its players, as plugins see them. The server implements these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, Protocol
from uuid import UUID

from wildrock.entity import Actor, Damage, Effect, EffectType, Host, PlayerActor
from wildrock.world import BlockPos, ItemStack, Vec3
from wildrock.world.geometry import Point
from wildrock.world.rules import GameMode

DEFAULT_PORT = 19132


class Slots(Protocol):
    """Slots numbered from 0. An empty one holds None."""

    def __len__(self) -> int: ...

    def __getitem__(self, slot: int, /) -> ItemStack | None: ...

    def __setitem__(self, slot: int, stack: ItemStack | None, /) -> None: ...

    def __iter__(self) -> Iterator[ItemStack | None]: ...


class Container(Slots, Protocol):
    """A chest, a barrel, a furnace or a player's inventory."""

    def add(self, stack: ItemStack) -> int:
        """Top up equal stacks, then fill empty slots. Returns how many fitted."""

    def count(self, name: str) -> int: ...

    def remove(self, name: str, *, limit: int | None = None) -> int:
        """Take out all of an item, or up to `limit`. Returns how many went."""

    def clear(self) -> None: ...


class Inventory(Container, Protocol):
    """36 slots, of which 0 to 8 are the hotbar. `count`, `remove` and `clear` reach everything."""

    held: ItemStack | None
    offhand: ItemStack | None
    selected_slot: int

    @property
    def armour(self) -> Slots:
        """Head, chest, legs and feet."""


class Player(Protocol):
    """Someone who is online. Once they have left, nothing that is done to them has any effect."""

    game_mode: GameMode
    health: float
    """In half hearts. Setting it cannot kill."""
    max_health: float
    food: int
    """From 0 to 20."""
    level: int
    """Of experience."""
    yaw: float
    pitch: float

    @property
    def actor(self) -> PlayerActor:
        """Their body, which is what goals and entity events deal in."""

    @property
    def name(self) -> str: ...

    @property
    def uuid(self) -> UUID:
        """The key to save things under, since a name can change hands."""

    @property
    def xuid(self) -> str:
        """Their verified Xbox account. Empty if online mode is off."""

    @property
    def position(self) -> Vec3: ...

    @property
    def is_online(self) -> bool: ...

    @property
    def alive(self) -> bool: ...

    @property
    def is_operator(self) -> bool: ...

    @property
    def is_sneaking(self) -> bool: ...

    @property
    def inventory(self) -> Inventory: ...

    def teleport(self, position: Point) -> None:
        """They arrive facing `yaw` and `pitch`, so set those first to turn them."""

    def heal(self, amount: float) -> None: ...

    def hurt(self, damage: Damage) -> bool: ...

    def kill(self) -> None: ...

    def add_effect(self, effect: Effect) -> bool: ...

    def remove_effect(self, effect_type: EffectType) -> bool: ...

    def active_effects(self) -> list[Effect]: ...

    def give_experience(self, points: int) -> None:
        """A negative number takes some away."""

    def send_message(self, text: str) -> None: ...

    def show_title(
        self,
        title: str,
        subtitle: str = "",
        *,
        fade_in: int = 10,
        stay: int = 70,
        fade_out: int = 20,
    ) -> None:
        """The times are in ticks."""

    def show_action_bar(self, text: str) -> None:
        """A line above the hotbar, for a moment."""

    def clear_title(self) -> None: ...

    def send_sound(
        self, sound: str, at: Point | None = None, *, volume: float = 1.0, pitch: float = 1.0
    ) -> None:
        """For their ears only. `server.play_sound` is for all who are near."""

    def send_particle(self, particle: str, at: Point) -> None:
        """For their eyes only. `server.show_particle` is for all who are near."""

    def close_forms(self) -> None:
        """Every plugin's. Each is dismissed as WITHDRAWN."""

    def run_command(self, line: str) -> None:
        """As if they had typed it: with their permissions, and they see the reply."""

    def transfer(self, host: str, port: int = DEFAULT_PORT) -> None:
        """Tell their game to join another server. They are here until it does."""

    def kick(self, reason: str) -> None: ...


class Server(Host, Protocol):
    """The Host that entities see, plus the people. Use it on the world thread only."""

    time: int
    """The world's clock in ticks. A day has 24,000, and starts at sunrise."""
    world_spawn: BlockPos

    @property
    def players(self) -> Sequence[Player]: ...

    def find_player(self, name: str) -> Player | None:
        """Whoever is online under this name, in any case of letters."""

    def player_of(self, actor: Actor | None) -> Player | None:
        """The player whose body this is, if it is one."""

    def broadcast(self, text: str) -> None:
        """Show a message to everyone, and log it."""

    def run_command(self, line: str) -> list[str]:
        """As the console. Returns the replies: a slow command adds its own to the list later."""

    def set_weather(
        self, sky: Literal["clear", "rain", "thunder"], ticks: int | None = None
    ) -> None:
        """For so long, or for as long as such weather lasts by itself."""

    def surface_at(self, x: float, z: float) -> BlockPos | None:
        """The air above the highest block. None where there is no block, or nothing is loaded."""

    def container_at(self, at: Point) -> Container | None:
        """The chest, barrel or furnace there. A double chest is one container."""
