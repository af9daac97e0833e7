"""Flat worlds, described as the game does in level.dat's FlatWorldLayers."""

from typing import Annotated

import msgspec
import numpy as np

from wildrock.world.chunks.chunk import PLAINS, SECTION_COUNT, Chunk, Section
from wildrock.world.chunks.palette import Palette
from wildrock.world.geometry import MAX_Y, MIN_Y, BlockPos, ChunkPos
from wildrock.world.tables import BlockTable, GameTables
from wildrock.world.tables.states import AIR_ID

_HEIGHT = MAX_Y + 1 - MIN_Y
_DEEP_WORLD = "version.post_1_18"
_OLD_FLOOR = 0
_OLD_NAMES = {"minecraft:grass": "minecraft:grass_block"}


class _Layer(msgspec.Struct):
    block_name: str
    count: Annotated[int, msgspec.Meta(ge=0)] = 1


class _Layers(msgspec.Struct, kw_only=True):
    biome_id: Annotated[int, msgspec.Meta(ge=0, lt=1 << 16)] = PLAINS
    block_layers: list[_Layer]
    encoding_version: int = 6
    structure_options: object = None
    world_version: str | None = None
    """Only layers written since 1.18 have one. Without it they start at the old floor."""


def _describe(**counts: int) -> str:
    layers = [_Layer(f"minecraft:{name}", count) for name, count in counts.items()]
    return msgspec.json.encode(_Layers(block_layers=layers, world_version=_DEEP_WORLD)).decode()


CLASSIC_LAYERS = _describe(bedrock=1, dirt=2, grass_block=1)
"""The game's default flat world: plains, with feet at y = -60."""
NO_LAYERS = _describe()


class FlatGenerator:
    is_uniform = True

    def __init__(self, tables: GameTables, layers: str = CLASSIC_LAYERS) -> None:
        """Raises ValueError if the layers make no sense."""
        try:
            flat = msgspec.json.decode(layers, type=_Layers)
        except msgspec.DecodeError as error:
            raise ValueError(f"FlatWorldLayers is not a list of layers: {error}") from error
        column = np.full(_HEIGHT, AIR_ID, np.uint16)
        level = 0 if flat.world_version else _OLD_FLOOR - MIN_Y
        for layer in flat.block_layers:
            column[level : level + layer.count] = _state_id(tables.blocks, layer.block_name)
            level = min(level + layer.count, _HEIGHT)
        cubes = column[: len(np.trim_zeros(column, "b")) + 15 & ~15].reshape(-1, 16)
        self._chunk = Chunk(
            [Section([Palette.of(np.tile(cube, 16 * 16))]) for cube in cubes],
            [Palette([flat.biome_id])] * SECTION_COUNT,
        )

    def find_spawn(self) -> BlockPos:
        return BlockPos(0, self._chunk.highest_block_y(0, 0) + 1, 0)

    def generate(self, pos: ChunkPos) -> Chunk:
        return self._chunk


def _state_id(blocks: BlockTable, name: str) -> int:
    return blocks.state(_OLD_NAMES.get(name, name)).id
