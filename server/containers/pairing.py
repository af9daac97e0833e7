"""Double chests. Each half keeps its own 27 slots, and names the other in its block entity."""

from nbtlib import Byte, Compound, Int

from wildrock.server.blocks.directions import CARDINAL
from wildrock.server.containers.kinds import CHESTS, KIND_OF_BLOCK
from wildrock.server.containers.records import number_in
from wildrock.world import BlockPos, Face
from wildrock.world.world import World

_X, _Z, _LEAD = "pairx", "pairz", "pairlead"
_ALONG_X, _ALONG_Z = (Face.WEST, Face.EAST), (Face.NORTH, Face.SOUTH)


def partner_of(world: World, pos: BlockPos) -> BlockPos | None:
    """The other half, which may be in a chunk that is not loaded."""
    named = _named_by(world, pos)
    if named is not None and not world.is_loaded(named.chunk):
        return named
    for other in _matching_neighbours(world, pos):
        # Some converters write the pair into one half alone.
        if (named, _named_by(world, other)) in ((other, pos), (other, None), (None, pos)):
            return other if _is_first_claim(world, pos, other) else None
    return None


def halves_of(world: World, pos: BlockPos) -> list[BlockPos]:
    """One chest or two, in the order of their slots."""

    def leads(half: BlockPos) -> bool:
        return bool(number_in(world.get_block_entity(half) or Compound(), _LEAD))

    partner = partner_of(world, pos)
    return [pos] if partner is None else sorted((pos, partner), key=lambda p: (not leads(p), p))


def part_around(world: World, pos: BlockPos) -> list[BlockPos]:
    """Undo the pairs that a change at `pos` has broken. Returns the chests that are single now."""
    parted = []
    for chest in (pos, *map(pos.beside, _ALONG_X + _ALONG_Z)):
        named = _named_by(world, chest)
        if named is not None and pos in (chest, named) and partner_of(world, chest) is None:
            _rewrite(world, chest)
            parted.append(chest)
    return parted


def join(world: World, pos: BlockPos) -> list[BlockPos]:
    """Pair a single chest with a single neighbour, which leads. Returns both, or nothing."""
    if partner_of(world, pos) is None:
        for other in _matching_neighbours(world, pos):
            if partner_of(world, other) is None and world.get_block_entity(other) is not None:
                _rewrite(world, other, pairx=Int(pos.x), pairz=Int(pos.z), pairlead=Byte(1))
                _rewrite(world, pos, pairx=Int(other.x), pairz=Int(other.z), pairlead=Byte(0))
                return [other, pos]
    return []


def _is_first_claim(world: World, pos: BlockPos, other: BlockPos) -> bool:
    """A chest that names nobody, between two that name it, belongs to one of them only."""
    if _named_by(world, other) is not None:
        return True
    claimants = (n for n in _matching_neighbours(world, other) if _named_by(world, n) == other)
    return next(claimants) == pos


def _matching_neighbours(world: World, pos: BlockPos) -> list[BlockPos]:
    """Chests of the same kind that stand side by side with this one, and face the same way."""
    block = world.get_block(pos)
    kind, facing = KIND_OF_BLOCK.get(block.name), block.properties.get(CARDINAL)
    if kind not in CHESTS:
        return []
    sides = map(pos.beside, _ALONG_X if facing in ("north", "south") else _ALONG_Z)
    return [
        side
        for side in sides
        if KIND_OF_BLOCK.get((other := world.get_block(side)).name) is kind
        and other.properties.get(CARDINAL) == facing
    ]


def _named_by(world: World, pos: BlockPos) -> BlockPos | None:
    record = world.get_block_entity(pos) or Compound()
    x, z = number_in(record, _X), number_in(record, _Z)
    if x is None or z is None or abs(x - pos.x) + abs(z - pos.z) != 1:
        return None
    return BlockPos(x, pos.y, z)


def _rewrite(world: World, pos: BlockPos, **pair: Int | Byte) -> None:
    record = world.get_block_entity(pos) or Compound()
    rest = {key: tag for key, tag in record.items() if key not in (_X, _Z, _LEAD)}
    world.set_block_entity(pos, Compound(rest, **pair))
