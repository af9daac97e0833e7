"""The shapes of trees, for the generator and for saplings."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

Offset = tuple[int, int, int]
"""From the lowest log, which is where the sapling stood."""

CROWN_RADIUS = 3
"""No part of any tree is farther than this from its foot, along x or z."""
LEAF_REACH = 4
"""A leaf decays if it is more steps than this from a log, by way of other leaves."""

_Shape = tuple[list[Offset], Iterable[Offset]]
_SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_STEPS = (*((x, 0, z) for x, z in _SIDEWAYS), (0, 1, 0), (0, -1, 0))


class Tree(NamedTuple):
    log: str
    leaf: str
    logs: list[Offset]
    leaves: list[Offset]


def grow_tree(kind: str, rng: Random) -> Tree:
    """A tree of one of the `TREE_KINDS`. None of its leaves would decay."""
    logs, crown = _SHAPES[kind](rng)
    return Tree(f"minecraft:{kind}_log", f"minecraft:{kind}_leaves", logs, _fed(logs, set(crown)))


def _round(rng: Random, shortest: int, tallest: int) -> _Shape:
    height = rng.randint(shortest, tallest)
    return _trunk(height), [
        *_square(height - 3, 2, rng, corners=0.5),
        *_square(height - 2, 2, rng, corners=0.5),
        *_square(height - 1, 1, rng, corners=0.5),
        *_square(height, 1, rng, corners=0.0),
    ]


def _broad(rng: Random) -> _Shape:
    height = rng.randint(6, 8)
    boughs = [(x, height - rng.randint(2, 3), z) for x, z in _SIDEWAYS]
    radii = (2, 3, 3, 2, 1)
    layers = (_disc(y, radius) for y, radius in enumerate(radii, height - 3))
    return _trunk(height) + boughs, [leaf for layer in layers for leaf in layer]


def _oak(rng: Random) -> _Shape:
    return _broad(rng) if rng.random() < 0.1 else _round(rng, 4, 6)


def _conifer(rng: Random) -> _Shape:
    height, bare = rng.randint(7, 10), rng.randint(2, 3)
    crown = [(0, height + 1, 0)]
    for y, radius in zip(range(height, bare - 1, -1), (1, 0, 1, 2, 1, 2, 1, 3, 2), strict=False):
        crown += _disc(y, radius) if radius > 1 else _square(y, radius, rng, corners=0.0)
    return _trunk(height), crown


def _flat_topped(rng: Random) -> _Shape:
    height, (lean_x, lean_z) = rng.randint(5, 7), rng.choice(_SIDEWAYS)
    logs = _trunk(height - 2) + [(lean_x, y, lean_z) for y in (height - 2, height - 1)]
    crown = [*_square(height - 1, 2, rng, corners=0.0), *_square(height, 1, rng, corners=1.0)]
    return logs, [(x + lean_x, y, z + lean_z) for x, y, z in crown]


_SHAPES: dict[str, Callable[[Random], _Shape]] = {
    "oak": _oak,
    "birch": partial(_round, shortest=5, tallest=7),
    "jungle": partial(_round, shortest=6, tallest=11),
    "spruce": _conifer,
    "acacia": _flat_topped,
    "cherry": _broad,
}
TREE_KINDS = tuple(_SHAPES)
"""Each grows from one `minecraft:<kind>_sapling`."""


def _trunk(height: int) -> list[Offset]:
    return [(0, y, 0) for y in range(height)]


def _square(y: int, radius: int, rng: Random, *, corners: float) -> Iterator[Offset]:
    """`corners` is the chance that each of the four is there."""
    for x, z in product(range(-radius, radius + 1), repeat=2):
        if not 0 < radius == abs(x) == abs(z) or rng.random() < corners:
            yield x, y, z


def _disc(y: int, radius: int) -> list[Offset]:
    span = range(-radius, radius + 1)
    return [(x, y, z) for x in span for z in span if x * x + z * z <= radius * radius + 1]


def _fed(logs: list[Offset], crown: set[Offset]) -> list[Offset]:
    leaves: list[Offset] = []
    edge, crown = set(logs), crown.difference(logs)
    for _ in range(LEAF_REACH):
        edge = crown & {(x + dx, y + dy, z + dz) for x, y, z in edge for dx, dy, dz in _STEPS}
        crown -= edge
        leaves += sorted(edge)
    return leaves
