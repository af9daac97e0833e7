import pytest

from tests.server.inventory.support import BAG, CURSOR, OFFHAND, WORN, Player, tables
from wildrock.protocol import packets as p
from wildrock.server.inventory import InventoryScreen
from wildrock.server.wire.items import item_to_wire
from wildrock.world import ItemStack

STONE = ItemStack("stone", 40)
DIRT = ItemStack("dirt", 64)


def test_no_stack_is_sent_before_the_join_asks_for_them():
    player = Player(STONE)
    InventoryScreen(player.inventory, player.version, player, tables().items).flush()
    assert player.sent == []


def test_a_flush_sends_only_what_changed_and_only_once():
    player = Player(STONE, DIRT)
    player.inventory.consume_held()
    player.inventory.consume_held()

    player.screen.flush()
    player.screen.flush()

    assert [(packet.window, packet.slot, packet.item.count) for packet in player.sent] == [
        (0, 0, 38)
    ]


def test_changes_to_every_section_reach_the_client():
    player = Player()
    inventory = player.inventory
    inventory[35] = inventory.offhand = inventory.cursor = inventory.grid[3] = STONE
    inventory.armour[1] = ItemStack("elytra")
    inventory.selected_slot = 3
    player.assert_in_step()
    inventory.take_all()
    player.assert_in_step()


def test_the_clients_own_selection_is_not_echoed_and_a_bad_one_is_ignored():
    player = Player()
    for slot in (4, 9, -1, 255):
        player.screen.select(slot)
    player.screen.flush()

    assert (player.inventory.selected_slot, player.sent) == (4, [])


def test_a_refused_use_gives_the_held_item_back():
    player = Player(STONE)
    player.client.slots[BAG[0]] = p.NO_ITEM
    player.screen.resend_held()
    player.assert_in_step()


@pytest.mark.parametrize("worn", [WORN[0], OFFHAND])
def test_an_item_that_the_client_put_on_by_itself_gets_our_stack_id(worn):
    player = Player(ItemStack("iron_helmet"))
    slots, inventory = player.client.slots, player.inventory
    slots[worn], slots[BAG[0]] = slots[BAG[0]], p.NO_ITEM
    inventory.armour[0] = inventory.offhand = inventory.held
    inventory.held = None
    player.screen.flush()

    assert player.move(1, worn, CURSOR)


def test_slots_that_the_client_changed_by_itself_are_put_right():
    player = Player(ItemStack("iron_helmet"))
    slots = player.client.slots
    slots[WORN[0]], slots[BAG[0]] = slots[BAG[0]], p.NO_ITEM
    changed = (p.ChangedSlots(6, b"\0"), p.ChangedSlots(29, b"\0\xff"), p.ChangedSlots(200, b"\0"))

    player.screen.handle_legacy(p.LegacyRequest(-2, changed))

    player.assert_in_step()


def test_the_drop_key_throws_from_the_hotbar():
    player = Player(STONE)
    player.press_drop(0, 3)

    assert (player.inventory[0].count, player.thrown) == (37, [ItemStack("stone", 3)])
    player.assert_in_step()


@pytest.mark.parametrize(
    ("slot", "count", "name"),
    [(0, 41, "stone"), (0, 0, "stone"), (0, 1, "diamond"), (1, 1, "stone"), (36, 1, "stone")],
)
def test_a_drop_of_what_is_not_there_throws_nothing(slot, count, name):
    player = Player(STONE)
    player.press_drop(slot, count, item_to_wire(ItemStack(name, 64), player.version))

    assert (player.inventory[0], player.thrown) == (STONE, [])
    player.assert_in_step()


@pytest.mark.parametrize("transaction", [p.MismatchTransaction(), p.NormalTransaction()])
def test_a_client_that_lost_track_is_told_everything(transaction):
    player = Player(STONE)
    player.client.slots.clear()
    player.screen.handle_transaction(transaction)
    player.assert_in_step()


@pytest.mark.parametrize(("window", "echoes"), [(0, [p.ContainerClose(0)]), (255, [])])
def test_the_screen_opens_once_until_it_is_closed(window, echoes):
    player = Player()
    opened = p.ContainerOpen(0, p.WindowType.INVENTORY, (1, -60, -3))

    player.screen.open()
    player.screen.open()
    player.client.window = None
    player.screen.handle_close(p.ContainerClose(window))
    player.screen.open()

    assert player.sent == [opened, *echoes, opened]


@pytest.mark.parametrize("may_throw", [True, False])
def test_closing_puts_loose_items_away_and_throws_what_does_not_fit(may_throw):
    player = Player(STONE, *[DIRT] * 35)
    player.inventory.cursor, player.inventory.grid[0] = ItemStack("stone", 20), STONE
    player.may_throw = lambda stack: may_throw

    player.screen.handle_close(p.ContainerClose(0))

    rest = ItemStack("stone", 36)
    assert (player.inventory[0].count, player.inventory.cursor) == (64, None)
    assert (player.thrown, player.inventory.grid[0]) == (
        ([rest], None) if may_throw else ([], rest)
    )
    player.assert_in_step()


@pytest.mark.parametrize(
    ("before", "creative", "after", "selected"),
    [
        ("ds", False, "ds", 1),
        ("d........s", False, "ds", 1),
        ("ddddddddds", False, "sddddddddd", 0),
        ("d", False, "d", 0),
        ("d", True, "ds", 1),
        ("", True, "s", 0),
        ("d" * 9, True, "s" + "d" * 9, 0),
        ("d" * 36, True, "s" + "d" * 35, 0),
    ],
)
def test_picking_stone_brings_it_to_hand(before, creative, after, selected):
    stacks = {"d": DIRT, "s": ItemStack("stone"), ".": None}
    player = Player(*map(stacks.get, before))
    player.is_creative = creative

    player.screen.pick(ItemStack("stone"))

    assert list(player.inventory) == [stacks[letter] for letter in after.ljust(36, ".")]
    assert player.inventory.selected_slot == selected
    player.assert_in_step()


def test_picking_a_red_bed_passes_over_a_white_one():
    player = Player(ItemStack("bed"), ItemStack("bed", meta=14))
    player.screen.pick(ItemStack("bed", meta=14))

    assert player.inventory.selected_slot == 1
