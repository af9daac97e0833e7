"""The blocks that we can open, and how the game describes each."""

from dataclasses import dataclass

from wildrock.protocol.packets import ContainerId, WindowType


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    block_entity_id: str
    blocks: tuple[str, ...]
    """A block that turns into another of these keeps its contents."""
    slot_names: tuple[ContainerId, ...]
    """For each slot, the container by which stack requests name it."""
    window: WindowType


@dataclass(frozen=True, slots=True, eq=False)
class FurnaceKind(Kind):
    """Its blocks are the unlit one and the lit one."""

    station: str
    speed: int
    """How many times faster than a furnace it smelts, and uses up fuel."""
    sound: str


def _chest(*blocks: str) -> Kind:
    return Kind("Chest", blocks, (ContainerId.LEVEL_ENTITY,) * 27, WindowType.CONTAINER)


def _furnace(
    station: str, window: WindowType, ingredient: ContainerId, speed: int, sound: str
) -> FurnaceKind:
    return FurnaceKind(
        block_entity_id=station.title().replace("_", ""),
        blocks=(f"minecraft:{station}", f"minecraft:lit_{station}"),
        slot_names=(ingredient, ContainerId.FURNACE_FUEL, ContainerId.FURNACE_RESULT),
        window=window,
        station=station,
        speed=speed,
        sound=sound,
    )


CHESTS = (
    _chest("minecraft:chest"),
    _chest("minecraft:trapped_chest"),
    _chest(
        *(
            f"minecraft:{wax}{age}copper_chest"
            for wax in ("", "waxed_")
            for age in ("", "exposed_", "weathered_", "oxidized_")
        )
    ),
)
BARREL = Kind("Barrel", ("minecraft:barrel",), (ContainerId.BARREL,) * 27, WindowType.CONTAINER)
FURNACES = (
    _furnace("furnace", WindowType.FURNACE, ContainerId.FURNACE_INGREDIENT, 1, "block.furnace.lit"),
    _furnace("smoker", WindowType.SMOKER, ContainerId.SMOKER_INGREDIENT, 2, "block.smoker.smoke"),
    _furnace(
        "blast_furnace",
        WindowType.BLAST_FURNACE,
        ContainerId.BLAST_FURNACE_INGREDIENT,
        2,
        "block.blastfurnace.fire_crackle",
    ),
)

KIND_OF_BLOCK = {name: kind for kind in (*CHESTS, BARREL, *FURNACES) for name in kind.blocks}

CRAFTING_TABLE = "minecraft:crafting_table"
SHULKER_BOX_ENDING = "shulker_box"
_WITHOUT_A_SCREEN = frozenset(
    f"minecraft:{name}"
    for name in (
        "anvil", "beacon", "brewing_stand", "cartography_table", "chipped_anvil", "crafter",
        "damaged_anvil", "dispenser", "dropper", "enchanting_table", "ender_chest", "grindstone",
        "hopper", "loom", "smithing_table", "stonecutter_block",
    )
)  # fmt: skip


def lacks_its_screen(block_name: str) -> bool:
    """Whether the game would open a screen for this block, and we cannot."""
    return block_name in _WITHOUT_A_SCREEN or block_name.endswith(SHULKER_BOX_ENDING)
