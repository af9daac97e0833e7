"""Where ores and the lesser rocks lie: at the game's heights, and about as thickly."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildrock.world.tables import BlockTable


class Vein(NamedTuple):
    block: str
    attempts: int
    """In each chunk. Those that land outside the rock come to nothing."""
    size: int
    """Blocks in each, on average."""
    low: int
    high: int
    peaked: bool = False
    """Whether most lie midway between the two heights, instead of evenly."""


VEINS = (
    Vein("coal_ore", 20, 14, 0, 192, peaked=True),
    Vein("coal_ore", 30, 14, 136, 319),
    Vein("iron_ore", 10, 6, -24, 56, peaked=True),
    Vein("iron_ore", 10, 3, -64, 72),
    Vein("iron_ore", 90, 6, 80, 384, peaked=True),
    Vein("copper_ore", 16, 7, -16, 112, peaked=True),
    Vein("gold_ore", 4, 6, -64, 32, peaked=True),
    Vein("redstone_ore", 4, 5, -64, 15),
    Vein("redstone_ore", 8, 5, -96, -32, peaked=True),
    Vein("lapis_ore", 2, 4, -32, 32, peaked=True),
    Vein("lapis_ore", 4, 4, -64, 64),
    Vein("diamond_ore", 9, 4, -144, 16, peaked=True),
    Vein("emerald_ore", 30, 1, 90, 374, peaked=True),
    Vein("granite", 2, 200, 0, 60),
    Vein("diorite", 2, 200, 0, 60),
    Vein("andesite", 2, 200, 0, 60),
    Vein("tuff", 2, 200, -64, 0),
    Vein("dirt", 3, 70, 0, 56),
    Vein("gravel", 5, 70, -64, 56),
)

_RECORD = np.dtype(
    [
        *((name, np.int64) for name in ("in_stone", "in_deepslate", "attempts", "low", "high")),
        ("radius", np.float64),
        ("peaked", np.bool_),
    ],
    align=True,
)


def vein_records(blocks: BlockTable) -> NDArray[np.void]:
    def record(vein: Vein) -> tuple[float, ...]:
        deep = f"deepslate_{vein.block}" if vein.block.endswith("_ore") else vein.block
        states = blocks.state(vein.block).id, blocks.state(deep).id
        radius = math.cbrt(vein.size * 3 / (4 * math.pi))
        return (*states, vein.attempts, vein.low, vein.high, radius, vein.peaked)

    return np.array([record(vein) for vein in VEINS], _RECORD)
