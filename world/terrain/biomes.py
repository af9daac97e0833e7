"""What each biome is made of and what grows there, and the same as arrays for kernels."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from wildrock.world.tables import BlockTable
from wildrock.world.terrain import relief
from wildrock.world.terrain.cover import CHOICES, NO_TREE, Nursery
from wildrock.world.terrain.trees import TREE_KINDS, grow_tree

_TREES_OF_A_KIND = 24
_FLOWER_CHOICES = 8
_BIOME_IDS = 256
_UPPER_HALF = "upper_block_bit"


@dataclass(frozen=True, slots=True)
class Biome:
    top: str = "grass_block"
    soil: str = "dirt"
    snowy: bool = False
    """Water freezes, and snow lies in place of plants."""
    trees: Mapping[str, int] = field(default_factory=dict)
    """On how many of 256 plots each kind stands."""
    plants: Mapping[str, int] = field(default_factory=dict)
    """On how many of 256 blocks each grows."""
    flowers: tuple[str, ...] = ()
    bloom: float = 0.5
    """Flower beds lie where a noise is above this: at 0 on half of the land, at 1 on none."""


_WILD_FLOWERS = ("dandelion", "poppy", "azure_bluet", "oxeye_daisy", "cornflower", "red_tulip")
_WOODLAND = Biome(
    plants={"short_grass": 22, "lilac": 1}, flowers=("poppy", "dandelion", "lily_of_the_valley")
)
_SAND = Biome(top="sand", soil="sand")
_WATER, _SNOW = Biome(), Biome(snowy=True)

BIOMES = {
    relief.OCEAN: _WATER,
    relief.DEEP_OCEAN: _WATER,
    relief.RIVER: _WATER,
    relief.FROZEN_OCEAN: _SNOW,
    relief.FROZEN_RIVER: _SNOW,
    relief.BEACH: _SAND,
    relief.SNOWY_BEACH: replace(_SAND, snowy=True),
    relief.PLAINS: Biome(
        trees={"oak": 3},
        plants={"short_grass": 52, "tall_grass": 5},
        flowers=_WILD_FLOWERS,
        bloom=0.4,
    ),
    relief.FOREST: replace(_WOODLAND, trees={"oak": 170, "birch": 40}),
    relief.BIRCH_FOREST: replace(_WOODLAND, trees={"birch": 200}),
    relief.TAIGA: Biome(
        trees={"spruce": 200},
        plants={"fern": 24, "short_grass": 10, "large_fern": 4, "sweet_berry_bush": 1},
    ),
    relief.SAVANNA: Biome(
        trees={"acacia": 20, "oak": 4}, plants={"short_grass": 90, "tall_grass": 8}
    ),
    relief.DESERT: replace(_SAND, plants={"cactus": 3, "deadbush": 2}),
    relief.SNOWY_PLAINS: replace(_SNOW, trees={"spruce": 4}),
    relief.SNOWY_TAIGA: replace(_SNOW, trees={"spruce": 180}),
    relief.MEADOW: Biome(
        trees={"spruce": 6},
        plants={"short_grass": 70, "tall_grass": 8},
        flowers=(*_WILD_FLOWERS[:5], "allium"),
        bloom=0.1,
    ),
    relief.SNOWY_SLOPES: Biome(top="snow", soil="snow", snowy=True),
    relief.JAGGED_PEAKS: Biome(top="snow", soil="stone", snowy=True),
    relief.STONY_PEAKS: Biome(top="stone", soil="stone"),
}

_RECORD = np.dtype(
    [
        ("top", np.int64),
        ("soil", np.int64),
        ("snowy", np.bool_),
        ("bloom", np.float64),
        ("trees", np.int64, CHOICES),
        ("plants", np.int64, CHOICES),
        ("uppers", np.int64, CHOICES),
        ("flowers", np.int64, _FLOWER_CHOICES),
    ],
    align=True,
)


def biome_records(blocks: BlockTable) -> NDArray[np.void]:
    """By biome id."""
    records = np.zeros(_BIOME_IDS, _RECORD)
    for biome_id, biome in BIOMES.items():
        trees = [
            TREE_KINDS.index(kind) * _TREES_OF_A_KIND + number % _TREES_OF_A_KIND
            for kind, count in biome.trees.items()
            for number in range(count)
        ]
        plants = [name for name, count in biome.plants.items() for _ in range(count)]
        plants += ["air"] * (CHOICES - len(plants))
        halves = {name: _halves(blocks, name) for name in set(plants)}
        flowers = islice(cycle(biome.flowers or ["air"]), _FLOWER_CHOICES)
        records[biome_id] = (
            blocks.state(biome.top).id,
            blocks.state(biome.soil).id,
            biome.snowy,
            biome.bloom if biome.flowers else np.inf,
            trees + [NO_TREE] * (CHOICES - len(trees)),
            [halves[name][0] for name in plants],
            [halves[name][1] for name in plants],
            [blocks.state(name).id for name in flowers],
        )
    return records


def nursery(blocks: BlockTable) -> Nursery:
    """The same trees for every seed, in the order that `biome_records` counts on."""
    rng, starts = Random(0), [0]
    parts: list[tuple[int, ...]] = []
    for kind in TREE_KINDS:
        for _ in range(_TREES_OF_A_KIND):
            tree = grow_tree(kind, rng)
            log, leaf = blocks.state(tree.log).id, blocks.state(tree.leaf).id
            parts += [(*offset, log, True) for offset in tree.logs]
            parts += [(*offset, leaf, False) for offset in tree.leaves]
            starts.append(len(parts))
    return Nursery(np.array(starts, np.int32), np.array(parts, np.int32))


def _halves(blocks: BlockTable, name: str) -> tuple[int, int]:
    """A plant's lowest block, and what stands on that."""
    plant = blocks.state(name)
    if _UPPER_HALF in plant.properties:
        return plant.id, blocks.state(name, {_UPPER_HALF: True}).id
    return plant.id, blocks.state(name if name == "cactus" else "air").id
