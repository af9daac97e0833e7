"""Players as saved records, under the game's own field names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nbtlib import Byte, Compound, Float, Int, String

from wildrock.entity import Effect
from wildrock.entity.saves.saving import (
    OUR_KEY,
    fire_tag,
    floats,
    our_fields,
    read_rotation,
    read_vitals,
    write_vitals,
)
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.server.inventory import InventorySnapshot, read_inventory, write_inventory
from wildrock.server.players.movement import eyes_above, feet_below
from wildrock.server.survival.records import SurvivalRecord, restore_survival
from wildrock.world import Vec3
from wildrock.world.rules import GameMode
from wildrock.world.upgrade import BlockUpgrader, upgrade_items

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

FORMAT = 1
_WORLD_DEFAULT_MODE = 5
_OVERWORLD = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerRecord:
    name: str
    position: Vec3
    yaw: float
    pitch: float
    health: float
    max_health: float
    absorption: float
    fire_ticks: int
    fall_distance: float
    effects: tuple[Effect, ...]
    game_mode: GameMode
    flying: bool
    inventory: InventorySnapshot
    survival: SurvivalRecord
    homeward: bool
    foreign: Compound

    @classmethod
    def of(cls, player: Player) -> PlayerRecord:
        """Someone who leaves from the death screen comes back alive, where they would respawn."""
        dead = player.dead
        return cls(
            name=player.name,
            position=player.home.roughly if dead else player.position,
            yaw=player.yaw,
            pitch=player.pitch,
            health=player.max_health if dead else player.health,
            max_health=player._base_max_health,
            absorption=player.absorption,
            fire_ticks=0 if dead else player.fire_ticks,
            fall_distance=0.0 if dead else player.fall_distance,
            effects=tuple(player.active_effects()),
            game_mode=player.game_mode,
            flying=player.movement.flying,
            inventory=player.inventory.snapshot(),
            survival=SurvivalRecord.of(player),
            homeward=dead or player.life.homeward,
            foreign=player.foreign_nbt,
        )

    def to_nbt(self) -> Compound:
        record = Compound(self.foreign)
        record.update(
            identifier=String("minecraft:player"),
            DimensionId=Int(_OVERWORLD),
            Pos=floats(eyes_above(self.position)),
            Rotation=floats((self.yaw, self.pitch)),
            Fire=fire_tag(self.fire_ticks),
            FallDistance=Float(self.fall_distance),
            PlayerGameMode=Int(self.game_mode),
            abilities=Compound(record.get("abilities", {}), flying=Byte(self.flying)),
        )
        write_vitals(record, self.health, self.max_health, self.effects)
        self.survival.write(record)
        write_inventory(record, self.inventory)
        record[OUR_KEY] = Compound(
            format=Int(FORMAT),
            name=String(self.name),
            absorption=Float(self.absorption),
            homeward=Byte(self.homeward),
        )
        return record


def restore(player: Player, record: Compound) -> None:
    """Raises ValueError for a record that is malformed or of a later format."""
    try:
        ours = our_fields(record, FORMAT)
        if OUR_KEY not in record:  # The game saved it, and perhaps long ago.
            upgrade_items(record, BlockUpgrader(player.game.tables.blocks))
        if record.get("DimensionId", _OVERWORLD) == _OVERWORLD:
            player.teleport(feet_below(record["Pos"]))
        player.yaw, player.pitch = read_rotation(record)
        player.head_yaw = player.yaw
        player.movement.flying = bool(record.get("abilities", {}).get("flying", 0))
        mode = int(record.get("PlayerGameMode", _WORLD_DEFAULT_MODE))
        forced = mode == _WORLD_DEFAULT_MODE or player.game.settings.force_gamemode
        player.game_mode = player.game_mode if forced else GameMode(mode)
        health, effects = read_vitals(record)
        for effect in effects:
            player.add_effect(effect)
        player.health = health or player.max_health
        player.absorption = float(ours.get("absorption", 0))
        player.fire_ticks = int(record.get("Fire", 0))
        player.fall_distance = float(record.get("FallDistance", 0))
        read_inventory(record, player.inventory)
        restore_survival(player, record)
        player.life.homeward = bool(ours.get("homeward", 0))
        player.foreign_nbt = record
        # One player who could not be written back would fail every save of the world.
        encode_nbt(PlayerRecord.of(player).to_nbt(), Flavour.LITTLE_ENDIAN)
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"a field is missing or of the wrong type: {error}") from error
