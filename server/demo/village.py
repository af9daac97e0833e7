"""A hamlet, built on whatever land is there."""

from itertools import product

from wildrock.server.blocks import pairs
from wildrock.server.game import Game
from wildrock.world import BlockPos

_HOUSES = ((-16, -6), (-6, -7), (6, -7), (16, -6), (-11, 7), (11, 7), (21, 8))
"""From the middle. The street runs from east to west between them."""
_ROOFS = ("red_terracotta", "spruce_planks", "orange_terracotta", "deepslate_tiles")
_HALF_WIDTH, _HALF_DEPTH, _WALL_HEIGHT = 3, 2, 3
_HEADROOM = 9
_GROUND = ("grass_block", "dirt", "sand", "stone", "gravel", "grass_path", "water")


def ground_at(game: Game, x: int, z: int) -> BlockPos:
    """The top of the land or the water, under any plants and trees."""
    y = game.world.highest_block_y(x, z)
    while game.world.get_block((x, y, z)).name.removeprefix("minecraft:") not in _GROUND:
        y -= 1
    return BlockPos(x, y, z)


def build_village(game: Game, x: int, z: int) -> None:
    for east, south in product(range(-21, 27), range(-1, 2)):
        _lay(game, ground_at(game, x + east, z + south), "grass_path")
    for east, south in product(range(-1, 2), repeat=2):
        _lay(game, ground_at(game, x + east, z + south), "cobblestone")
    _sow_field(game, x, z + 8)
    for number, (east, south) in enumerate(_HOUSES):
        towards_street = 1 if south < 0 else -1
        _build_house(game, x + east, z + south, towards_street, _ROOFS[number % len(_ROOFS)])


def _lay(game: Game, pos: BlockPos, block: str) -> None:
    """With earth under it and air over it."""
    x, y, z = pos
    for height in range(_HEADROOM, -3, -1):
        game.set_block((x, y + height, z), "air" if height > 0 else "dirt" if height else block)


def _sow_field(game: Game, x: int, z: int) -> None:
    y, wheat = ground_at(game, x, z).y, game.block_state("wheat", growth=7)
    for east, south in product(range(-4, 5), range(-4, 5)):
        edge = max(abs(east), abs(south)) == 4
        block = "oak_log" if edge else "farmland" if east else "water"
        _lay(game, BlockPos(x + east, y, z + south), block)
        if block == "farmland":
            game.set_block((x + east, y + 1, z + south), wheat)


def _build_house(game: Game, x: int, z: int, front: int, roof: str) -> None:
    y = ground_at(game, x, z + front * (_HALF_DEPTH + 2)).y
    eaves = product(range(-_HALF_WIDTH, _HALF_WIDTH + 1), range(-_HALF_DEPTH - 1, _HALF_DEPTH + 2))
    for east, south in eaves:
        _lay(game, BlockPos(x + east, y, z + south), "cobblestone")
        ridge = _WALL_HEIGHT + _HALF_DEPTH + 1 - abs(south)
        is_wall = abs(south) <= _HALF_DEPTH and (
            abs(east) == _HALF_WIDTH or abs(south) == _HALF_DEPTH
        )
        for height in range(1, ridge if is_wall else 0):
            game.set_block((x + east, y + height, z + south), "oak_planks")
        game.set_block((x + east, y + ridge, z + south), roof)
    door = game.block_state("wooden_door", **{"minecraft:cardinal_direction": "east"})
    doorway = BlockPos(x, y + 1, z + front * _HALF_DEPTH)
    for place, part in pairs.parts_of(game.tables.blocks, doorway, door).items():
        game.set_block(place, part)
