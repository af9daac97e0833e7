"""How deep water is, which way it flows, and where there is no air."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from wildrock.entity.kernels.body import DROWNED, IN_WATER, SMOTHERED, Array, Body
from wildrock.world.grid import FULL_CUBE, SOLID, WATER, BlockGrid, block_at
from wildrock.world.jit import inlined, kernel
from wildrock.world.tables import BlockTable

MAX_AIR = 300
AIR_REGAINED = 4
DROWNING_INTERVAL = 20
CURRENT = 0.014
"""What flowing water adds to a body's speed each tick."""

_SOURCE_HEIGHT = 8 / 9
_FALLING = 8
_OPAQUE = 15


class Media(NamedTuple):
    """What it is like inside a block, by state id."""

    water_height: Array
    smothers: Array
    snares: Array

    @classmethod
    def of(cls, blocks: BlockTable) -> Media:
        traits = blocks.arrays.traits
        water_height = np.zeros(len(traits), np.float32)
        for state_id in np.flatnonzero(traits & WATER).tolist():
            depth = int(blocks[state_id].properties.get("liquid_depth", 0))
            water_height[state_id] = _SOURCE_HEIGHT - (0 if depth >= _FALLING else depth / 9)
        smothers = (traits & FULL_CUBE != 0) & (blocks.energy.light_opacity == _OPAQUE)
        smothers[blocks.state_count :] = False  # We only guess that an unknown block is a cube.
        snares = np.zeros(len(traits), np.bool_)
        snares[blocks.ids_of("web")] = True
        return cls(water_height, smothers, snares)


@kernel
def is_under_water(grid: BlockGrid, media: Media, x: float, y: float, z: float) -> bool:
    cell_x, cell_y, cell_z = math.floor(x), math.floor(y), math.floor(z)
    height = media.water_height[block_at(grid, cell_x, cell_y, cell_z)]
    if height == 0.0:
        return False
    return (
        y - cell_y < height or grid.traits[block_at(grid, cell_x, cell_y + 1, cell_z)] & WATER != 0
    )


@kernel
def drift(grid: BlockGrid, media: Media, body: Body) -> None:
    """Carry a body towards shallower water, and over the edge of a fall."""
    x, y, z = math.floor(body.x), math.floor(body.y), math.floor(body.z)
    here = media.water_height[block_at(grid, x, y, z)]
    if here == 0.0:
        return
    flow_x = _drop(grid, media, here, x + 1, y, z) - _drop(grid, media, here, x - 1, y, z)
    flow_z = _drop(grid, media, here, x, y, z + 1) - _drop(grid, media, here, x, y, z - 1)
    strength = math.hypot(flow_x, flow_z)
    if strength > 1e-3:
        body.vx += CURRENT * flow_x / strength
        body.vz += CURRENT * flow_z / strength


@kernel
def _drop(grid: BlockGrid, media: Media, height: float, x: int, y: int, z: int) -> float:
    """How much lower the water is in this block than a height. 0 if it holds none."""
    state = block_at(grid, x, y, z)
    if media.water_height[state] > 0.0:
        return height - media.water_height[state]
    below = media.water_height[block_at(grid, x, y - 1, z)]
    return height + 1.0 - below if below > 0.0 and grid.traits[state] & SOLID == 0 else 0.0


@inlined
def breathe(grid: BlockGrid, media: Media, body: Body, now: int) -> None:
    y = body.y + body.breath_height
    state = block_at(grid, math.floor(body.x), math.floor(y), math.floor(body.z))
    if media.smothers[state] and body.breathes and body.collides and now >= body.immune_until:
        body.notices |= SMOTHERED
    if body.needs_water and not body.signals & IN_WATER:
        chokes = True
    elif body.has_gills or body.water_breathing or not grid.traits[state] & WATER:
        chokes = False
    else:
        chokes = is_under_water(grid, media, body.x, y, body.z)
    if chokes and body.breathes:
        body.air -= 1
        if body.air <= -DROWNING_INTERVAL:
            body.air = 0
            body.notices |= DROWNED
    elif body.air < MAX_AIR:
        body.air = min(max(body.air, 0) + AIR_REGAINED, MAX_AIR)
