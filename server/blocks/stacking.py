"""Placing a block into one of its own kind: slabs double, snow deepens, candles gather."""

from wildrock.server.blocks.support import FULL_SNOW
from wildrock.world import BlockState
from wildrock.world.tables import BlockTable

HALF = "minecraft:vertical_half"

_LARGEST_CLUSTER = 3
_COUNTERS = {
    "snow_layer": ("height", FULL_SNOW),
    "candle": ("candles", _LARGEST_CLUSTER),
    "sea_pickle": ("cluster_count", _LARGEST_CLUSTER),
    "leaf_litter": ("growth", _LARGEST_CLUSTER),
    "pink_petals": ("growth", _LARGEST_CLUSTER),
    "wildflowers": ("growth", _LARGEST_CLUSTER),
}


def stacked(blocks: BlockTable, there: BlockState, added: BlockState) -> BlockState | None:
    """What the two make together, if they go together."""
    if there.name != added.name or blocks.is_foreign(there):
        return None
    if HALF in there.properties:
        doubles = (
            there.name.replace("_slab", "_double_slab"),
            there.name.replace("cut_copper", "double_cut_copper"),
        )
        return next((blocks.state(n) for n in doubles if n != there.name and n in blocks), None)
    for ending, (counter, most) in _COUNTERS.items():
        if there.name.endswith(ending) and (count := int(there.properties[counter])) < most:
            return blocks.changed(there, {counter: count + 1})
    return None
