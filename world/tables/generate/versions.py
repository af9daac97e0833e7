"""Builds the file of one release."""

from dataclasses import replace

import numpy as np

from wildrock.world.items import full_name
from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.files import VersionFile
from wildrock.world.tables.generate import crafting
from wildrock.world.tables.generate.items import build_registry
from wildrock.world.tables.generate.network_ids import build_network_ids, is_data_driven
from wildrock.world.tables.generate.sources import Sources
from wildrock.world.tables.records import BiomeRecord

# Newer than the source: the first release, id and name, and the biome whose climate it borrows.
_LATER_BIOMES = (
    ("1.26.40", 194, "sulfur_caves", "dripstone_caves"),
    ("1.26.51", 195, "dappled_forest", "forest"),
)
# Missing from the source, by the first release that has them.
_MORE_ACTORS = {
    "1.26.40": ("evocation_fang", "falling_block", "leash_knot", "painting"),
    "1.26.51": ("cushion",),
    "1.26.60": ("frostbite",),
}


def build_version(sources: Sources, release: str, blocks: BlockTable) -> VersionFile:
    network_ids = build_network_ids(sources, release, blocks)
    registry = build_registry(sources, release, blocks, network_ids)
    usable = {item.name for item in registry if not is_data_driven(item.name)}
    return VersionFile(
        block_network_ids=np.array(network_ids, "<i4").tobytes(),
        items=registry,
        undefined_items=tuple(item.name for item in registry if item.name not in usable),
        biomes=_biomes(sources, release),
        creative_groups=crafting.build_creative_groups(sources, usable),
        shaped_recipes=crafting.build_shaped_recipes(sources, usable),
        shapeless_recipes=crafting.build_shapeless_recipes(sources, usable),
        actor_identifiers=_actor_identifiers(sources, release),
    )


def _biomes(sources: Sources, release: str) -> tuple[BiomeRecord, ...]:
    biomes = {
        biome["identifier"]: BiomeRecord(
            name=biome["identifier"],
            id=biome["networkId"],
            temperature=float(biome["temperature"]),
            downfall=float(biome["downfall"]),
            foliage_snow=float(biome["snowFoilage"]),
            depth=float(biome["depth"]),
            scale=float(biome["scale"]),
            water_colour=biome["waterColor"],
            rain=biome["canPrecipitate"],
            tags=tuple(biome["tags"]),
        )
        for biome in sources.serenity["BIOME_TYPES"]
    }
    for since, biome_id, name, like in _LATER_BIOMES:
        if _numbers(since) <= _numbers(release):
            model = biomes[full_name(like)]
            tags = tuple(name if tag == like else tag for tag in model.tags)
            biomes[full_name(name)] = replace(model, name=full_name(name), id=biome_id, tags=tags)
    return tuple(sorted(biomes.values(), key=lambda biome: biome.id))


def _actor_identifiers(sources: Sources, release: str) -> tuple[str, ...]:
    names = {actor["identifier"] for actor in sources.serenity["ENTITY_TYPES"]}
    for since, more in _MORE_ACTORS.items():
        if _numbers(since) <= _numbers(release):
            names.update(map(full_name, more))
    return tuple(sorted(name for name in names if name.startswith("minecraft:")))


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]
