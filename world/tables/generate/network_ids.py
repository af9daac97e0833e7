"""The hash that each release knows a block state by, and likenesses for the states it lacks."""

import re
from collections.abc import Mapping

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world.items import full_name
from wildrock.world.tables.blocks import BlockTable, state_nbt
from wildrock.world.tables.generate.sources import Sources
from wildrock.world.tables.states import PropertyValue
from wildrock.world.tables.versions import STAND_IN

_FNV_OFFSET = 0x811C9DC5
_FNV_PRIME = 0x01000193
_UNKNOWN_BLOCK_HASH = -2

_DATA_DRIVEN = re.compile(
    r"minecraft:(\w+_(wool|concrete)_(slab|double_slab|stairs)|red_shrub|shelf_mushroom)"
)
# A likeness has the same shape where one can be had, so that the client collides as we do.
_LIKENESSES = (
    (r"(\w+_(?:wool|concrete))_double_slab", r"\1"),
    (r"\w+_(?:wool|concrete)_(slab|stairs)", r"smooth_quartz_\1"),
    ("red_shrub", "deadbush"),
    ("shelf_mushroom", "cocoa"),
    ("icicle", "pointed_dripstone"),
    ("ice_crystal", "amethyst_cluster"),
    ("disc_press", "jukebox"),
)


def is_data_driven(name: str) -> bool:
    """Whether a client has this vanilla block only once a server has sent its definition."""
    return _DATA_DRIVEN.fullmatch(name) is not None


def network_id(name: str, properties: Mapping[str, PropertyValue]) -> int:
    """The state's FNV-1a hash, as a signed number."""
    if name == "minecraft:unknown":
        return _UNKNOWN_BLOCK_HASH
    digest = _FNV_OFFSET
    for byte in encode_nbt(state_nbt(name, properties), Flavour.LITTLE_ENDIAN):
        digest = (digest ^ byte) * _FNV_PRIME & 0xFFFFFFFF
    return int.from_bytes(digest.to_bytes(4), signed=True)


def build_network_ids(sources: Sources, release: str, blocks: BlockTable) -> list[int]:
    """For each state of the table, the hash of the nearest one that this release has."""
    states = sources.states(release)
    defaults = {
        full_name(block["name"]): states[block["defaultState"]][1]
        for block in sources.table(release, "blocks")
        if not is_data_driven(full_name(block["name"]))
    }
    choices = {(full_name(name), *choice) for name, values in states for choice in values.items()}

    network_ids = []
    for state in map(blocks.__getitem__, range(blocks.state_count)):
        name = state.name if state.name in defaults else _likeness(state.name)
        shared = {k: value for k, value in state.properties.items() if (name, k, value) in choices}
        network_ids.append(network_id(name, defaults[name] | shared))
    return network_ids


def _likeness(name: str) -> str:
    for pattern, likeness in _LIKENESSES:
        if match := re.fullmatch(f"minecraft:{pattern}", name):
            return full_name(match.expand(likeness))
    return STAND_IN
