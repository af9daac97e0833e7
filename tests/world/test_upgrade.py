import copy

import pytest
from nbtlib import Byte, Compound, Int, List, Short, String

from tests.world.game_worlds import old_block
from tests.world.support import nbt
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.storage.verbatim import read_all, to_bytes
from wildrock.world.upgrade import BlockUpgrader, upgrade_items
from wildrock.world.upgrade.files import block_changes, item_changes

V1_18_0, V1_26_0 = 17879555, 18168865


def decoded(entry):
    return decode_nbt(entry, Flavour.LITTLE_ENDIAN)


def numbered(name, number):
    return nbt(name=String(f"minecraft:{name}"), val=Short(number))


def item(name, damage=0, **fields):
    return Compound(Name=String(f"minecraft:{name}"), Count=Byte(3), Damage=Short(damage), **fields)


@pytest.mark.parametrize(
    ("entry", "name", "properties"),
    [
        (old_block("grass"), "grass_block", {}),
        (old_block("stone", stone_type=String("granite")), "granite", {}),
        (old_block("wool", color=String("silver")), "light_gray_wool", {}),
        (
            old_block("chest", facing_direction=Int(4)),
            "chest",
            {"minecraft:cardinal_direction": "west"},
        ),
        (numbered("wool", 14), "red_wool", {}),
        (numbered("log", 6), "birch_log", {"pillar_axis": "x"}),
        (numbered("glass", 9), "glass", {}),
        # These spellings are still in use, and mean something else now.
        (old_block("red_mushroom_block", huge_mushroom_bits=Int(10)), "mushroom_stem", {}),
        (
            old_block("glow_lichen", V1_18_0, multi_face_direction_bits=Int(4)),
            "glow_lichen",
            {"multi_face_direction_bits": 16},
        ),
        (
            old_block("glow_lichen", V1_26_0, multi_face_direction_bits=Int(4)),
            "glow_lichen",
            {"multi_face_direction_bits": 4},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_old_state_becomes_todays(tables, entry, name, properties):
    state = BlockUpgrader(tables.blocks).read(decoded(entry)).state
    assert not tables.blocks.is_foreign(state)
    assert state.name == f"minecraft:{name}"
    assert state.properties.items() >= properties.items()


@pytest.mark.parametrize(
    "entry",
    [
        old_block("wool", color=String("mauve")),
        old_block("oak_stairs"),
        nbt(name=String("mod:ore"), val=Short(1)),
        nbt(name=String("stone"), states=Compound()),
    ],
    ids=["value", "properties", "add-on", "namespace"],
)
def test_a_state_that_no_game_had_is_kept_as_it_is(tables, entry):
    state = BlockUpgrader(tables.blocks).read(decoded(entry)).state
    assert tables.blocks.is_foreign(state)
    assert tables.blocks.to_nbt(state.id) == decoded(entry)


def test_the_upgrade_tables_agree_with_the_game_tables(tables):
    upgrader = BlockUpgrader(tables.blocks)
    assert all(upgrader.match(new.name, new.properties) for new in block_changes().values())
    assert all(name in tables.items for new in item_changes().values() for name in new.values())
    for key, new in block_changes().items():
        if new.since:  # What we save must read back as itself.
            state = upgrader.match(new.name, new.properties).state
            assert upgrader.read(tables.blocks.to_nbt(state.id)).state == state, key


def test_items_get_todays_names_at_any_depth(tables):
    def with_block(name, **states):
        return item(name, Block=decoded(old_block(name, **states)))

    items = [
        with_block("wool", color=String("red")),
        with_block("stone", stone_type=String("diorite")),
        with_block("stone", stone_type=String("stone")),
        item("dye", 4),
        item("skull", 4),
        item("appleEnchanted"),
        item("bed", 11),
    ]
    box = item("undyed_shulker_box", tag=Compound(Items=List[Compound](items)))
    upgrade_items(Compound(Items=List[Compound]([box])), BlockUpgrader(tables.blocks))
    assert [(i["Name"].removeprefix("minecraft:"), i["Damage"], i["Count"]) for i in items] == [
        ("red_wool", 0, 3),
        ("diorite", 0, 3),
        ("stone", 0, 3),
        ("lapis_lazuli", 0, 3),
        ("creeper_head", 0, 3),
        ("enchanted_golden_apple", 0, 3),
        ("bed", 11, 3),
    ]
    assert items[0]["Block"]["name"] == "minecraft:red_wool"


def test_a_changed_copy_of_a_record_is_not_saved_as_the_original():
    (original,) = read_all(nbt(x=Int(1)))
    for duplicate in (copy.copy(original), copy.deepcopy(original), Compound(original)):
        duplicate["x"] = Int(2)
        assert to_bytes(duplicate) == nbt(x=Int(2))
