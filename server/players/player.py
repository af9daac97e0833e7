"""Someone in the world. Each part of what they do has its own module beside this one."""

from __future__ import annotations

from typing import TYPE_CHECKING
from uuid import UUID

from nbtlib import Compound, Long

from wildrock.entity import Category, Damage, Dimensions, PlayerActor
from wildrock.entity.actor import WORLD_LIMIT, checked_position
from wildrock.entity.appearance.reports import LookChanged
from wildrock.entity.player_actor import Reins
from wildrock.plugins import ItemCraft, ItemDrop, PlayerGameMode, PlayerTeleport
from wildrock.plugins.checks import checked_text
from wildrock.protocol.packets import Packet, Text
from wildrock.server.blocks.building import Building
from wildrock.server.blocks.wear import wear_held
from wildrock.server.config import PermissionLevel
from wildrock.server.inventory import Inventory, InventoryScreen
from wildrock.server.mobs.prompt import Prompt
from wildrock.server.players import abilities
from wildrock.server.players.allowances import Allowances
from wildrock.server.players.chunk_view import ChunkView
from wildrock.server.players.client import Client
from wildrock.server.players.conveniences import Conveniences
from wildrock.server.players.life import Life
from wildrock.server.players.movement import EYE_HEIGHT, Movement
from wildrock.server.players.undoing import Undoing
from wildrock.server.riding.rider import Rider
from wildrock.server.survival import armour
from wildrock.server.survival.experience import Experience
from wildrock.server.survival.gauges import Gauges
from wildrock.server.survival.hand import Hand
from wildrock.server.survival.home import Home
from wildrock.server.survival.hunger import Hunger
from wildrock.server.survival.posture import Posture
from wildrock.server.survival.sleep import Sleep
from wildrock.world import ItemStack, Vec3
from wildrock.world.geometry import Point
from wildrock.world.rules import GameMode

if TYPE_CHECKING:
    from wildrock.server.game import Game

SIZE = Dimensions(width=0.6, height=1.8, eye_height=EYE_HEIGHT)
MAX_HEALTH = 20.0

_FIRST_UNIQUE_ID = 2**62
"""Far above entities' ids, which count up from 1."""
_THROW_HEIGHT = 1.3
_THROW_SPEED, _THROW_LIFT = 0.4, 0.1
_THROWN_PICKUP_DELAY = 40


class Player(Conveniences, PlayerActor):
    def __init__(self, game: Game, client: Client, position: Vec3) -> None:
        super().__init__(
            game,
            "minecraft:player",
            position,
            category=Category.PLAYER,
            dimensions=SIZE,
            families=("player",),
            max_health=MAX_HEALTH,
        )
        profile = client.profile
        self.game: Game = game
        self.client: Client = client
        self.started: bool = False
        """Whether the client has been sent its world, before which it must be sent nothing."""
        self.spawned = False
        """Whether the client has finished loading. Until then nothing sees or hurts them."""
        self.foreign_nbt = Compound()
        """The fields of their saved record that we do not understand."""
        self._name = profile.name
        self._game_mode = game.level.game_mode
        listed = game.access.permissions.level_of(profile.name, profile.xuid)
        self._permission = (
            game.settings.default_player_permission_level if listed is None else listed
        )

        self.allowances = Allowances(game)
        self.undoing = Undoing(self)
        self.inventory = Inventory(game.max_stack_size, game._check_thread)
        self.screen = InventoryScreen(self.inventory, client.version, self, game.tables.items)
        self.view = ChunkView(client, position)
        self.movement = Movement(self)
        self.rider = Rider(self)
        self.building = Building(self)
        self.life = Life(self)
        self.hand = Hand(self)
        self.prompt = Prompt(self)
        self.hunger = Hunger(self)
        self.experience = Experience()
        self.gauges = Gauges(self)
        self.posture = Posture(self)
        self.sleep = Sleep(self)
        self.home = Home(self)
        self.refresh_body()

    @property
    def actor(self) -> PlayerActor:
        return self

    @property
    def uuid(self) -> UUID:
        return self.client.profile.uuid

    @property
    def unique_id(self) -> int:
        """The game's, if their record came from it, so that their pets still know them."""
        if self.foreign_nbt and isinstance(saved := self.foreign_nbt.get("UniqueID"), Long):
            return int(saved)
        high, low = divmod(self.uuid.int, 2**64)
        return _FIRST_UNIQUE_ID + (high ^ low) % _FIRST_UNIQUE_ID

    @property
    def held(self) -> ItemStack | None:
        return self.inventory.held

    @property
    def is_sneaking(self) -> bool:
        return self.movement.sneaking

    @property
    def _is_sprinting(self) -> bool:
        return self.movement.sprinting

    @property
    def _is_flying(self) -> bool:
        return self.movement.flying

    @property
    def _is_sleeping(self) -> bool:
        return self.sleep.bed is not None

    @property
    def reins(self) -> Reins:
        return self.rider.reins

    @property
    def save_key(self) -> str:
        return str(self.uuid)

    @property
    def game_mode(self) -> GameMode:
        return self._game_mode

    @game_mode.setter
    def game_mode(self, mode: GameMode) -> None:
        self.game._check_thread()
        event = PlayerGameMode(player=self, game_mode=GameMode(mode))
        is_news = self.spawned and event.game_mode is not self._game_mode
        if is_news and not self.game.events.publish(event):
            event.game_mode = self._game_mode  # Their game may have gone ahead, so it is told.
        if self.removed:
            return
        self._game_mode = event.game_mode
        if self.is_spectator:
            self.dismount()
        self.movement.flying = self.is_spectator or (self.movement.flying and self.is_creative)
        self.fall_distance = 0.0
        self.refresh_body()
        if self.started:
            abilities.announce_game_mode(self)
            self.game.commands.settings_screen.expect_echo(self)
            self.game._report(LookChanged(self))

    @property
    def permission(self) -> PermissionLevel:
        return self._permission

    @permission.setter
    def permission(self, level: PermissionLevel) -> None:
        """For this visit only. permissions.json decides the next."""
        self._permission = level
        abilities.send_abilities(self)
        self.send(self.game.commands.available_to(self))

    @property
    def is_operator(self) -> bool:
        return self._permission is PermissionLevel.OPERATOR

    @property
    def is_creative(self) -> bool:
        return self._game_mode is GameMode.CREATIVE

    @property
    def is_spectator(self) -> bool:
        return self._game_mode is GameMode.SPECTATOR

    @property
    def is_mortal(self) -> bool:
        return self._game_mode in (GameMode.SURVIVAL, GameMode.ADVENTURE)

    @property
    def can_use_items(self) -> bool:
        return self.spawned and self.alive and not self.is_spectator

    @property
    def can_attack(self) -> bool:
        return self.can_use_items and self._permission is not PermissionLevel.VISITOR

    @property
    def can_build(self) -> bool:
        return self.can_attack and self._game_mode is not GameMode.ADVENTURE

    @property
    def look_direction(self) -> Vec3:
        return Vec3.from_angles(self.yaw, self.pitch)

    def teleport(self, position: Point) -> None:
        self.game._check_thread()
        event = PlayerTeleport(player=self, destination=checked_position(position, WORLD_LIMIT))
        if not self.spawned or self.removed or self.game.events.publish(event):
            self.place(event.destination)
            self.life.note_teleport()

    def place(self, position: Point) -> None:
        """A teleport that plugins have no say in: a correction, a respawn, or getting up."""
        super().teleport(position)

    def send(self, packet: Packet) -> None:
        self.game._check_thread()
        if self.started and not self.removed:
            self.client.send(packet)

    def send_message(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a message is text, not {text!r}")
        self.send(Text(message=text))

    def kick(self, reason: str) -> None:
        self.game._check_thread()
        self.game.roster.kick(self.client.epoch, checked_text(reason, "a reason"))

    def consume_held(self) -> None:
        self.hand.spend()

    def exchange_held(self, stack: ItemStack) -> None:
        if self.is_creative and not self.inventory.count(stack.name):
            self.inventory.add(stack)
        self.hand.spend(stack)

    def wear_held(self, amount: int = 1) -> None:
        wear_held(self, amount)

    def may_throw(self, stack: ItemStack) -> bool:
        in_bounds = self.allowances.spawns.spend()
        return in_bounds and self.game.events.publish(ItemDrop(player=self, stack=stack))

    def may_craft(self, stack: ItemStack) -> bool:
        return self.game.events.publish(ItemCraft(player=self, stack=stack))

    def throw(self, stack: ItemStack) -> None:
        """Toss a stack ahead of them. The caller takes it from the inventory."""
        self.game.entities.drop_item(
            stack,
            self.position + (0.0, _THROW_HEIGHT, 0.0),
            velocity=self.look_direction * _THROW_SPEED + (0.0, _THROW_LIFT, 0.0),
            pickup_delay=_THROWN_PICKUP_DELAY,
        )

    def tick(self) -> None:
        if self.alive:
            self.hunger.tick()
        self.life.tick()
        self.hand.tick()
        self.prompt.tick()
        self.sleep.tick()
        self.gauges.flush()

    def refresh_body(self) -> None:
        """Tell the kernels what may happen to them in their present state."""
        columns, row = self._columns, self._row
        columns.unseen[row] = not self.spawned or self.is_spectator or self.life.corpse_is_gone
        columns.hittable[row] = self.can_use_items
        exposed = self.can_use_items and self.is_mortal
        columns.targetable[row] = columns.takes_fall_damage[row] = exposed
        columns.fireproof[row] = not self.is_mortal
        columns.breathes[row] = exposed

    def _vulnerability_to(self, damage: Damage) -> float | None:
        scaled = self.life.exposure_to(damage)
        return None if scaled is None else super()._vulnerability_to(scaled)

    def _rise(self) -> None:
        self.sleep.wake()

    def _struck(self, damage: Damage) -> None:
        self.life.take_blow(damage)

    def _knockback(self) -> float:
        return super()._knockback() * (1 - armour.knockback_resistance(self))

    def _drops(self, damage: Damage) -> list[ItemStack]:
        if self.game.rules.keep_inventory:
            return []
        self.game.entities.drop_experience(self.experience.forfeit(), self.position)
        return self.inventory.take_all()

    def _die(self, damage: Damage) -> None:
        super()._die(damage)
        self.life.announce_death(damage)
