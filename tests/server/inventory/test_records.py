import pytest
from nbtlib import Compound, Int, parse_nbt

from tests.server.inventory.support import new_inventory
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.server.inventory import read_inventory, write_inventory
from wildrock.world import ItemStack
from wildrock.world.item_nbt import stack_from_nbt


def saved(snapshot):
    record = Compound()
    write_inventory(record, snapshot)
    return decode_nbt(encode_nbt(record, Flavour.LITTLE_ENDIAN), Flavour.LITTLE_ENDIAN)


def loaded(record):
    inventory = new_inventory()
    read_inventory(record, inventory)
    return inventory


def test_a_full_inventory_comes_back_as_it_was_at_the_snapshot():
    inventory = new_inventory()
    inventory.add(ItemStack("stone", 36 * 64))
    nbt = encode_nbt(Compound(Charge=Int(3)), Flavour.LITTLE_ENDIAN)
    inventory[20] = ItemStack("magic:wand", 2, 5, nbt)
    inventory.armour[2] = ItemStack("iron_leggings")
    inventory.offhand = ItemStack("shield")
    inventory.cursor = ItemStack("apple", 3)
    inventory.grid[1] = ItemStack("stick", 4)
    inventory.table_grid[8] = ItemStack("coal", 2)
    inventory.selected_slot = 6
    snapshot = inventory.snapshot()
    inventory.take_all()

    record = saved(snapshot)

    assert loaded(record).snapshot() == snapshot
    assert [entry["Slot"] for entry in record["Inventory"]] == list(range(36))
    assert [entry["Name"] for entry in record["Armor"]] == ["", "", "minecraft:iron_leggings", ""]
    assert record["Offhand"][0]["Name"] == "minecraft:shield"
    assert [entry["Slot"] for entry in record["PlayerUIItems"]] == [0, 29, 40]
    assert record["SelectedInventorySlot"] == 6


def test_what_was_on_the_cursor_is_in_the_inventory_on_return():
    inventory = new_inventory()
    inventory.cursor = ItemStack("apple", 3)

    back = loaded(saved(inventory.snapshot()))

    assert (back[0], back.cursor) == (ItemStack("apple", 3), None)


def test_a_new_player_has_nothing():
    assert loaded(Compound()).snapshot() == new_inventory().snapshot()


def test_an_oversize_stack_in_a_save_is_kept():
    inventory = loaded(parse_nbt('{Inventory: [{Slot: 0b, Name: "minecraft:egg", Count: 64b}]}'))
    inventory.consume_held()
    inventory.add(ItemStack("egg"))

    assert (inventory[0].count, inventory[1].count) == (63, 1)


def test_slots_and_tags_that_we_do_not_model_are_carried_along():
    original = parse_nbt("""{
        Inventory: [{Slot: 2b, Name: "minecraft:stone", Count: 9b, CanPlaceOn: ["dirt"]}],
        Armor: [{}, {}, {}, {}, {Name: "minecraft:saddle", Count: 1b}],
        PlayerUIItems: [{Slot: 14b, Name: "minecraft:stick", Count: 2b}]
    }""")
    before = original.snbt()
    inventory = loaded(original)
    inventory[2], inventory[7] = None, inventory[2].minus(1)

    record = Compound(original)
    write_inventory(record, inventory.snapshot())

    stone = record["Inventory"][7]
    assert (stone["Slot"], stone["Count"], stone["CanPlaceOn"]) == (7, 8, ["dirt"])
    assert record["Armor"][4] == original["Armor"][4]
    assert record["PlayerUIItems"] == original["PlayerUIItems"]
    assert original.snbt() == before


@pytest.mark.parametrize(
    "snbt",
    [
        "{Armor: 3}",
        "{Inventory: [1, 2]}",
        "{Inventory: [{Slot: 1b}, {Slot: 1b}]}",
        '{Offhand: [{Name: "minecraft:egg", Count: {}}]}',
        '{Offhand: [{Name: "minecraft:egg", Count: 1b, tag: 4}]}',
    ],
)
def test_a_malformed_record_is_an_error_and_changes_nothing(snbt):
    inventory = new_inventory()
    inventory[0] = ItemStack("apple")

    with pytest.raises(ValueError, match="the player's"):
        read_inventory(parse_nbt(snbt), inventory)

    assert inventory[0] == ItemStack("apple")


def test_old_planks_stack_by_their_wood_whichever_version_saved_them():
    def planks(wood, version):
        block = f'{{name: "minecraft:planks", states: {{wood_type: {wood}}}, version: {version}}}'
        return stack_from_nbt(parse_nbt(f'{{Name: "minecraft:planks", Count: 1b, Block: {block}}}'))

    assert planks("oak", 1).stacks_with(planks("oak", 2))
    assert not planks("oak", 1).stacks_with(planks("birch", 1))
