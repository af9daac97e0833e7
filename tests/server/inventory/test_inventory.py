import pytest

from tests.server.inventory.support import new_inventory
from wildrock.world import ItemStack


@pytest.fixture
def inventory():
    return new_inventory()


def test_adding_tops_up_equal_stacks_before_it_fills_empty_slots(inventory):
    inventory[5] = ItemStack("arrow", 60)
    inventory[6] = ItemStack("arrow", 1, meta=6)
    inventory.offhand = ItemStack("arrow", 62)

    assert inventory.add(ItemStack("arrow", 100)) == 100

    assert [stack.count if stack else 0 for stack in inventory][:7] == [64, 30, 0, 0, 0, 64, 1]
    assert inventory.offhand.count == 64


def test_with_room_for_one_only_one_fits(inventory):
    assert inventory.add(ItemStack("snowball", 36 * 16 - 1)) == 36 * 16 - 1
    assert inventory.add(ItemStack("snowball", 16)) == 1
    assert inventory.add(ItemStack("stone")) == 0
    assert inventory.offhand is None


def test_bad_slots_and_oversize_stacks_are_errors(inventory):
    with pytest.raises(ValueError, match="at most 1 of minecraft:iron_sword"):
        inventory.held = ItemStack("iron_sword", 2)
    with pytest.raises(ValueError, match="no slot 9"):
        inventory.selected_slot = 9
    for section, slot in ((inventory, 36), (inventory, -1), (inventory.armour, 4)):
        with pytest.raises(IndexError, match=f"no slot {slot}"):
            section[slot] = ItemStack("stone")
    assert inventory.take_all() == []


def test_removing_reaches_every_section(inventory):
    inventory[0] = inventory.offhand = inventory.cursor = inventory.grid[3] = ItemStack("arrow", 5)
    inventory[1] = ItemStack("arrow", 2, meta=6)
    inventory.armour[0] = ItemStack("iron_helmet")

    assert inventory.remove("arrow", limit=0) == inventory.count("arrow") == 22
    assert inventory.remove("arrow", meta=0, limit=7) == 7
    assert (inventory[0], inventory[1].count, inventory.offhand.count) == (None, 2, 3)
    assert inventory.remove("arrow", limit=99) == 15
    assert inventory.remove() == 1
    with pytest.raises(ValueError, match="cannot remove -1"):
        inventory.remove(limit=-1)


def test_death_takes_everything(inventory):
    stacks = [ItemStack("stone", count) for count in range(1, 6)]
    inventory[35], inventory.armour[3], inventory.offhand, inventory.cursor = stacks[:4]
    inventory.grid[0] = stacks[4]

    assert inventory.take_all() == stacks
    assert inventory.count("stone") == 0


def test_the_held_stack_is_used_up_one_at_a_time(inventory):
    inventory.selected_slot = 4
    inventory.held = ItemStack("bread", 2)
    for left in (ItemStack("bread"), None, None):
        inventory.consume_held()
        assert inventory[4] == left
