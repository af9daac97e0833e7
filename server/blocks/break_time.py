"""How long a block takes to break. Clients work it out too, and cannot be told otherwise."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.entity import EffectType
from wildrock.server.blocks.liquids import is_wet
from wildrock.world import BlockState
from wildrock.world.enchantments import Enchantment, enchantment_level

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_TICKS_PER_HARDNESS, _WITHOUT_THE_RIGHT_TOOL = 30, 100
_HANDICAP = 5
_HASTE_BONUS = 0.2
_FATIGUE_FACTOR = 0.3 * 0.7
_SWORD_SPEED = 1.5
_STRONGEST_FATIGUE = 16
"""Nothing breaks at this level either, and the arithmetic stays within a float."""
_ROUNDING = 1e-6


def break_ticks(player: Player, block: BlockState) -> int:
    """As they stand now. 0 if it breaks at a touch."""
    affinity = enchantment_level(player.inventory.armour[0], Enchantment.AQUA_AFFINITY)
    submerged = is_wet(player.game.world, player.eye_position.block) and not affinity
    airborne = not (player.on_ground or player.movement.flying)
    return _ticks(player, block, _tool_speed(player, block) / _HANDICAP ** (submerged + airborne))


def fewest_break_ticks(player: Player, block: BlockState) -> int:
    """With the benefit of every doubt: a client knows better than we do what it stands on or in."""
    held = player.inventory.held
    floor = _SWORD_SPEED if held and held.name.endswith("_sword") else 1.0
    return _ticks(player, block, max(floor, _tool_speed(player, block)))


def _tool_speed(player: Player, block: BlockState) -> float:
    held = player.inventory.held
    speed = player.game.tables.blocks.tool_speed(block, held.name if held else None)
    efficiency = enchantment_level(held, Enchantment.EFFICIENCY)
    return speed + efficiency**2 + 1 if efficiency and speed > 1 else speed


def _ticks(player: Player, block: BlockState, speed: float) -> int:
    if player.is_creative:
        return 0
    level, held = player.effect_level, player.inventory.held
    haste = max(level(EffectType.HASTE), level(EffectType.CONDUIT_POWER))
    # Unlike Java Edition, this game applies haste twice over.
    speed *= (1 + _HASTE_BONUS * haste) * (1 + _HASTE_BONUS) ** haste
    speed *= _FATIGUE_FACTOR ** min(level(EffectType.MINING_FATIGUE), _STRONGEST_FATIGUE)
    harvests = player.game.tables.blocks.can_harvest(block, held.name if held else None)
    ticks = block.hardness * (_TICKS_PER_HARDNESS if harvests else _WITHOUT_THE_RIGHT_TOOL) / speed
    return 0 if ticks <= 1 else math.ceil(ticks - _ROUNDING)
