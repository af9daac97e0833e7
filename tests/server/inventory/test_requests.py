import pytest
from nbtlib import parse_nbt

from tests.server.inventory.support import BAG, CREATED, CURSOR, GRID, OFFHAND, WORN, Player
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.wire.tables import creative_content
from wildrock.world import ItemStack
from wildrock.world.item_nbt import with_damage

STONE = ItemStack("stone", 40)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_player_splits_swaps_and_drops(protocol):
    player = Player(STONE, ItemStack("shield"), protocol=protocol)

    assert player.ask(p.TakeAction(20, player.at(BAG[0]), player.at(CURSOR)))
    assert player.move(5, CURSOR, GRID[2])
    assert player.ask(p.SwapAction(player.at(BAG[1]), player.at(OFFHAND)))
    assert player.ask(p.DropAction(15, player.at(CURSOR)))

    assert (player.inventory[0].count, player.inventory.grid[2].count) == (20, 5)
    assert player.inventory.offhand == ItemStack("shield")
    assert player.thrown == [ItemStack("stone", 15)]
    player.assert_in_step()
    assert {type(packet) for packet in player.sent} == {p.ItemStackResponse}


def test_a_quick_player_names_stacks_by_the_requests_that_made_them():
    player = Player(STONE)
    take = player.prepare(p.TakeAction(40, player.at(BAG[0]), player.at(CURSOR)))
    spread = player.prepare(
        p.PlaceAction(10, player.at(CURSOR, take.id), player.at(BAG[0], take.id)),
        p.PlaceAction(10, player.at(CURSOR, take.id - 2), player.at(BAG[9])),
    )
    outdated = player.prepare(p.DropAction(1, player.at(CURSOR, take.id)))

    assert player.submit(take, spread, outdated) == [True, True, False]
    assert player.inventory.cursor.count == 20
    player.assert_in_step()


def test_a_request_that_builds_on_a_refused_one_is_refused():
    player = Player(STONE)
    first = player.prepare(p.TakeAction(41, player.at(BAG[0]), player.at(CURSOR)))
    second = player.prepare(p.DropAction(1, player.at(BAG[0], first.id)))

    assert player.submit(first, second) == [False, False]


@pytest.mark.parametrize("told", [True, False])
def test_a_request_that_crosses_a_change_by_the_server_is_refused(told):
    player = Player(STONE)
    request = player.prepare(p.DropAction(1, player.at(BAG[0])))
    player.inventory[0] = ItemStack("diamond")
    if told:
        player.screen.flush()

    assert player.submit(request) == [False]
    assert player.thrown == []
    player.assert_in_step()


IMPOSSIBLE = {
    "more than there is": lambda at: p.TakeAction(41, at(BAG[0]), at(CURSOR)),
    "none": lambda at: p.TakeAction(0, at(BAG[0]), at(CURSOR)),
    "from an empty slot": lambda at: p.DropAction(1, at(BAG[30])),
    "beyond a full stack": lambda at: p.PlaceAction(25, at(BAG[0]), at(BAG[1])),
    "onto another item": lambda at: p.PlaceAction(1, at(BAG[0]), at(BAG[2])),
    "a wrong id": lambda at: p.DropAction(1, at(BAG[0], 999)),
    "no such slot": lambda at: p.PlaceAction(1, at(BAG[0]), at((p.ContainerId.INVENTORY, 36))),
    "no such container": lambda at: p.PlaceAction(1, at(BAG[0]), at((p.ContainerId(7), 0))),
    "into the output": lambda at: p.PlaceAction(1, at(BAG[0]), at(CREATED)),
    "from the output": lambda at: p.TakeAction(1, at(CREATED), at(CURSOR)),
    "stone for a hat": lambda at: p.PlaceAction(1, at(BAG[0]), at(WORN[0])),
    "boots for a hat": lambda at: p.SwapAction(at(WORN[0]), at(BAG[2])),
    "two hats": lambda at: p.PlaceAction(2, at(BAG[3]), at(WORN[0])),
    "destroying": lambda at: p.DestroyAction(1, at(BAG[0])),
    "creating": lambda at: p.CraftCreativeAction(1),
    "crafting": lambda at: p.CraftRecipeAction(1),
    "consuming": lambda at: p.ConsumeAction(1, at(BAG[0])),
    "mining from the bag": lambda at: p.MineBlockAction(9, 0, 0),
}


@pytest.mark.parametrize("action", IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_one_impossible_action_undoes_the_whole_request(action):
    pumpkins = ItemStack("carved_pumpkin", 2)
    player = Player(STONE, STONE, ItemStack("iron_boots"), pumpkins, ItemStack("apple"))
    before = player.inventory.snapshot()
    request = player.prepare(p.DropAction(1, player.at(BAG[4])), action(player.at))
    player.client.slots[BAG[4]] = p.NO_ITEM

    assert player.submit(request) == [False]
    assert (player.inventory.snapshot(), player.thrown) == (before, [])
    player.assert_in_step()


def test_moving_a_stack_onto_itself_makes_no_more_of_it():
    player = Player(STONE)
    player.move(10, BAG[0], BAG[0])
    assert player.inventory[0] == STONE


@pytest.mark.parametrize(
    ("name", "slot"),
    [
        ("turtle_helmet", 0),
        ("creeper_head", 0),
        ("carved_pumpkin", 0),
        ("elytra", 1),
        ("copper_chestplate", 1),
        ("leather_leggings", 2),
        ("diamond_boots", 3),
    ],
)
def test_armour_is_worn_only_where_it_fits(name, slot):
    player = Player(ItemStack(name))
    assert not any(player.move(1, BAG[0], place) for place in WORN if place != WORN[slot])
    assert player.move(1, BAG[0], WORN[slot])
    assert player.inventory.armour[slot] == ItemStack(name)


def test_the_combined_container_and_offhand_slot_0_are_understood():
    player = Player(STONE)
    source = player.at((p.ContainerId.HOTBAR_AND_INVENTORY, 0), player.at(BAG[0]).stack_id)
    action = p.PlaceAction(1, source, player.at((p.ContainerId.OFFHAND, 0)))
    player.send = player.sent.append

    assert player.ask(action)

    containers = player.sent[0].responses[0].containers
    named = [(c.container.id, c.slots[0].slot, c.slots[0].count) for c in containers]
    assert named == [(p.ContainerId.HOTBAR_AND_INVENTORY, 0, 39), (p.ContainerId.OFFHAND, 0, 1)]


def test_a_creative_player_takes_items_from_nowhere_and_puts_them_back():
    player = Player()
    player.is_creative = True
    snowball = player.version.item_ids["minecraft:snowball"]
    offer = next(e for e in creative_content(player.version).items if e.item.id == snowball)
    player.client.creative_items[offer.network_id] = p.Item(snowball)
    claim = p.PredictedResult(p.ItemByName("minecraft:diamond"), 64, 0, p.ItemExtra())

    def create(count, network_id=offer.network_id):
        return player.ask(
            p.CraftCreativeAction(network_id),
            p.CraftResultsAction((claim,), 1),
            p.TakeAction(count, player.at(CREATED, player.last_request_id - 2), player.at(CURSOR)),
        )

    assert not create(17)
    assert not create(1, network_id=99_999)
    assert create(16)
    assert not player.move(1, CREATED, BAG[0])
    assert player.ask(p.DestroyAction(6, player.at(CURSOR)))
    assert player.inventory.cursor == ItemStack("snowball", 10)
    player.assert_in_step()


def test_mining_is_answered_with_the_tools_real_name_and_wear():
    nbt = encode_nbt(parse_nbt('{Damage: 12, display: {Name: "Digger"}}'), Flavour.LITTLE_ENDIAN)
    player = Player(ItemStack("iron_pickaxe", nbt=nbt))
    stack_id = player.at(BAG[0]).stack_id

    player.screen.handle_request(player.prepare(p.MineBlockAction(0, 13, stack_id)))
    player.screen.flush()

    (result,) = player.sent[0].responses[0].containers[0].slots
    assert result == p.SlotResult(0, 0, 1, stack_id, "Digger", "Digger", 12)


@pytest.mark.parametrize(
    ("after", "resent"),
    [(with_damage(ItemStack("iron_pickaxe"), 1), False), (None, True), (ItemStack("apple"), True)],
    ids=["worn", "broken", "replaced"],
)
def test_mining_is_answered_with_what_the_block_left_of_the_tool(after, resent):
    player = Player(ItemStack("iron_pickaxe"))
    request = player.prepare(p.MineBlockAction(0, 99, player.at(BAG[0]).stack_id))

    player.screen.handle_request(request)
    player.inventory.held = after

    player.assert_in_step()
    assert player.sent[0].responses[0].status is p.StackStatus.OK
    assert (len(player.sent) > 1) == resent


def test_a_tool_can_be_moved_before_the_answer_about_mining_has_come():
    player = Player(ItemStack("iron_pickaxe"))
    mining = player.prepare(p.MineBlockAction(0, 1, 12345))
    moving = player.prepare(p.TakeAction(1, player.at(BAG[0], mining.id), player.at(CURSOR)))

    player.screen.handle_request(mining)
    player.inventory.held = worn = with_damage(player.inventory.held, 1)
    player.screen.handle_requests(p.ItemStackRequest((moving,)))

    assert player.inventory.cursor == worn
    player.assert_in_step()


def test_the_dead_move_nothing():
    player = Player(STONE)
    player.can_use_items = False
    assert not player.move(1, BAG[0], BAG[1])


def test_cancelling_the_second_drop_cancels_the_first():
    player = Player(STONE, ItemStack("diamond"))
    player.may_throw = lambda stack: stack.name != "minecraft:diamond"

    assert not player.ask(p.DropAction(1, player.at(BAG[0])), p.DropAction(1, player.at(BAG[1])))
    assert (player.inventory[0], player.thrown) == (STONE, [])


@pytest.mark.parametrize("by_request", [True, False])
def test_a_plugin_that_confiscates_what_is_being_dropped_duplicates_nothing(by_request):
    player = Player(STONE)
    player.may_throw = lambda stack: player.inventory.remove("stone") > 0

    if by_request:
        player.ask(p.DropAction(1, player.at(BAG[0])))
    else:
        player.press_drop(0, 1)

    assert (player.inventory.count("stone"), player.thrown) == (0, [])
    player.assert_in_step()
