"""Builds the item file, and each release's item registry."""

from collections import defaultdict
from collections.abc import Sequence

import nbtlib

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world.items import full_name
from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.files import NEWEST_RELEASE, ItemFile, ItemRecord
from wildrock.world.tables.generate.placing import block_placed_by
from wildrock.world.tables.generate.sources import Json, Sources
from wildrock.world.tables.records import ItemEntry
from wildrock.world.tables.states import BlockState

_ITEM_VERSIONS = {"legacy": 0, "data_driven": 1, "none": 2}
_FIRST_PLAIN_ITEM_ID = 256
"""Lower ids, the negative ones too, belong to blocks."""
_PLACED_BUT_FLAT = ("_door", "_hanging_sign")
# Blocks whose item shows some other state than the default.
_POSES = {
    "dispenser": {"facing_direction": 3},
    "dropper": {"facing_direction": 3},
    "glow_lichen": {"multi_face_direction_bits": 0},
    "piston": {"facing_direction": 1},
    "sticky_piston": {"facing_direction": 1},
}
# The registry still lists the names that once stood for a whole group, but no stack has one.
_OLD_GROUP_NAMES = {
    "banner_pattern", "boat", "carpet", "chemistry_table", "chest_boat", "colored_torch_bp",
    "colored_torch_rg", "concrete", "concrete_powder", "coral", "coral_block", "coral_fan",
    "coral_fan_dead", "double_plant", "dye", "fence", "hard_stained_glass",
    "hard_stained_glass_pane", "leaves", "leaves2", "light_block", "log", "log2", "monster_egg",
    "planks", "red_flower", "sapling", "shulker_box", "skull", "spawn_egg", "stained_glass",
    "stained_glass_pane", "stained_hardened_clay", "stonebrick", "tallgrass", "wood", "wooden_slab",
    "wool",
    *(f"{kind}stone_block_slab{n}" for kind in ("", "double_") for n in ("", 2, 3, 4)),
}  # fmt: skip
_TAGS = {
    "end": nbtlib.End,
    "byte": nbtlib.Byte,
    "short": nbtlib.Short,
    "int": nbtlib.Int,
    "float": nbtlib.Float,
    "string": nbtlib.String,
    "list": nbtlib.List,
    "compound": nbtlib.Compound,
}


def build_items(sources: Sources, blocks: BlockTable) -> ItemFile:
    block_names = {block["name"] for block in sources.table(NEWEST_RELEASE, "blocks")}
    records = []
    for item in sources.table(NEWEST_RELEASE, "items"):
        name = item["name"]
        # "item.bed" and its like are the game's hidden twins of items that place a block.
        if name != "air" and not name.startswith("item.") and name not in _OLD_GROUP_NAMES:
            block = block_placed_by(name, block_names)
            block_id = blocks.state(block).id if block else None
            durability = item.get("maxDurability", 0)
            records.append(ItemRecord(full_name(name), item["stackSize"], block_id, durability))
    records.sort(key=lambda record: record.name)
    return ItemFile(tuple(records), _build_tags(sources, [record.name for record in records]))


def _build_tags(sources: Sources, names: list[str]) -> dict[str, tuple[str, ...]]:
    tags_of = {item["identifier"]: item.get("tags", ()) for item in sources.serenity["ITEM_TYPES"]}
    members = defaultdict(list)
    for name in names:
        # Poplar is newer than the package, and is tagged as other wood is.
        for tag in tags_of.get(name.replace("poplar", "birch"), ()):
            members[tag].append(name)
    return {tag: tuple(members[tag]) for tag in sorted(members)}


def build_registry(
    sources: Sources, release: str, blocks: BlockTable, network_ids: Sequence[int]
) -> tuple[ItemEntry, ...]:
    entries = []
    for item in sources.table(release, "items"):
        shown = _shown_state(item, blocks)
        entries.append(
            ItemEntry(
                name=full_name(item["name"]),
                id=item["id"],
                component_based=item["componentBased"],
                version=_ITEM_VERSIONS[item["version"]],
                nbt=encode_nbt(_tag("compound", item["nbt"]["value"]), Flavour.NETWORK),
                block_network_id=network_ids[shown.id] if shown else 0,
            )
        )
    return tuple(entries)


def _shown_state(item: Json, blocks: BlockTable) -> BlockState | None:
    """The block that the item is drawn as, if any."""
    name = item["name"]
    is_flat = name == "air" or name.endswith(_PLACED_BUT_FLAT)
    if is_flat or item["id"] >= _FIRST_PLAIN_ITEM_ID or name not in blocks:
        return None
    return blocks.state(name, _POSES.get(name))


def _tag(kind: str, value: Json) -> nbtlib.Base:
    if kind == "compound":
        return nbtlib.Compound({key: _tag(tag["type"], tag["value"]) for key, tag in value.items()})
    if kind == "list":
        return nbtlib.List[_TAGS[value["type"]]]([_tag(value["type"], v) for v in value["value"]])
    return _TAGS[kind](value)
