"""Hunger, experience, air and the respawn point in a player's record, as the game has them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nbtlib import Compound, Float, Int, List

from wildrock.entity.actor import WORLD_LIMIT, checked_position
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.entity.saves.saving import air_tag, attribute_entry
from wildrock.server.survival import gauges
from wildrock.server.survival.home import RespawnPoint
from wildrock.world import BlockPos

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_UNSET = BlockPos(*[-(2**31)] * 3)
_OVERWORLD, _NO_DIMENSION = 0, 3
_FEET, _BED = "Spawn", "SpawnBlockPosition"
"""Without a bed, the two are the same."""


@dataclass(frozen=True, slots=True)
class SurvivalRecord:
    readings: Mapping[str, float]
    air: int
    home: RespawnPoint | None

    @classmethod
    def of(cls, player: Player) -> SurvivalRecord:
        return cls(gauges.readings(player), player.air, player.home.point)

    def write(self, record: Compound) -> None:
        attributes = {str(entry["Name"]): entry for entry in record.get("Attributes", ())}
        for name, (default, most) in gauges.RANGES.items():
            attributes[name] = attribute_entry(
                attributes.get(name), name, self.readings[name], default=default, most=most
            )
        record.update(
            Attributes=List[Compound](attributes.values()),
            PlayerLevel=Int(self.readings[gauges.LEVEL]),
            PlayerLevelProgress=Float(self.readings[gauges.PROGRESS]),
            Air=air_tag(self.air),
        )
        # A point in another dimension is kept for the game's sake, until one here replaces it.
        if self.home is not None or _dimension(record) in (_OVERWORLD, _NO_DIMENSION):
            feet, bed = self.home or (_UNSET, None)
            record["SpawnDimension"] = Int(_OVERWORLD if self.home else _NO_DIMENSION)
            for prefix, pos in ((_FEET, feet), (_BED, bed or feet)):
                record.update({prefix + axis: Int(n) for axis, n in zip("XYZ", pos, strict=True)})


def restore_survival(player: Player, record: Compound) -> None:
    saved = {str(entry["Name"]): entry for entry in record.get("Attributes", ())}

    def reading(name: str) -> float:
        default, most = gauges.RANGES[name]
        value = float(saved[name]["Current"]) if name in saved else default
        return default if math.isnan(value) else max(0, min(value, most))

    hunger = player.hunger
    hunger.food, hunger.saturation = round(reading(gauges.HUNGER)), reading(gauges.SATURATION)
    hunger.exhaustion = reading(gauges.EXHAUSTION)
    player.experience.set_level(
        int(record.get("PlayerLevel", reading(gauges.LEVEL))),
        float(record.get("PlayerLevelProgress", reading(gauges.PROGRESS))),
    )
    player.air = int(air_tag(int(record.get("Air", MAX_AIR))))
    if _dimension(record) == _OVERWORLD and (feet := _position(record, _FEET)):
        bed = _position(record, _BED)
        player.home.point = RespawnPoint(feet, None if bed == feet else bed)


def _dimension(record: Compound) -> int:
    return int(record.get("SpawnDimension", _NO_DIMENSION))


def _position(record: Compound, prefix: str) -> BlockPos | None:
    pos = BlockPos(*(int(record.get(prefix + axis, _UNSET.x)) for axis in "XYZ"))
    return None if _UNSET.x in pos else checked_position(pos, WORLD_LIMIT).block
