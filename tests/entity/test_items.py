from tests.entity.support import at, dropped, of_category, record
from wildrock.entity import Category, ItemPickup
from wildrock.protocol import packets
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode


def put(sim, name, count=1, place=(0, 0), **extra):
    return sim.entities.drop_item(ItemStack(name, count, **extra), at(*place), velocity=(0, 0, 0))[
        0
    ]


def test_a_player_with_room_for_one_takes_one_and_leaves_63(sim):
    bot = sim.join(at=at(0, 0))
    inventory = bot.player.inventory
    for slot in range(36):
        inventory[slot] = ItemStack("dirt", 64)
    inventory[7] = ItemStack("stick", 63)
    put(sim, "stick", 64)
    sim.run(40)
    assert inventory[7].count == 64
    assert dropped(sim) == [("stick", 63)]
    assert [event.data for event in bot.received(packets.ActorEvent)] == [63]

    inventory[0] = None
    sim.run(3)
    assert (inventory[0], dropped(sim)) == (ItemStack("stick", 63), [])


def test_it_can_be_picked_up_only_after_its_delay_and_is_seen_to_be(sim):
    bot = sim.join(at=at(0, 0))
    item = put(sim, "beef")
    assert sim.run_until(lambda: item.removed) == 10
    taken = packets.TakeItemActor(item.runtime_id, bot.player.runtime_id)
    assert bot.received(packets.TakeItemActor) == [taken]


def test_an_item_that_has_long_lain_still_notices_a_player(sim):
    bot = sim.join(at=at(9, 0))
    item = put(sim, "beef")
    sim.run(200)
    bot.walk_to(at(0, 0))
    assert item.removed


def test_spectators_and_those_whom_a_handler_forbids_pick_up_nothing(sim):
    sim.join("Ghost", at=at(0, 0)).player.game_mode = GameMode.SPECTATOR
    sim.join("Banned", at=at(0, 0))
    sim.game.events.subscribe(ItemPickup, lambda event: event.cancel())
    asked = record(sim, ItemPickup)
    put(sim, "beef")
    sim.run(40)
    assert dropped(sim) == [("beef", 1)]
    assert {event.player.name for _, event in asked} == {"Banned"}


def test_only_equal_stacks_that_are_close_merge_and_never_beyond_a_full_one(sim):
    for name, count in (
        ("stick", 40),
        ("stick", 40),
        ("bone", 1),
        ("snowball", 9),
        ("snowball", 9),
    ):
        put(sim, name, count)
    put(sim, "bone", meta=1)
    put(sim, "bone", place=(2, 0))
    sim.run(60)
    assert dropped(sim) == [
        *[("bone", 1)] * 3,
        *[("snowball", 2), ("snowball", 16), ("stick", 16), ("stick", 64)],
    ]


def test_it_expires_after_five_minutes_counted_from_its_newest_part(sim):
    put(sim, "stick")
    put(sim, "bone")
    sim.run(1000)
    put(sim, "stick")
    sim.run(4999)
    assert dropped(sim) == [("bone", 1), ("stick", 2)]
    sim.run()
    assert dropped(sim) == [("stick", 2)]
    assert sim.run_until(lambda: not dropped(sim), 1100) == 1000


def test_a_drop_larger_than_a_stack_falls_as_several(sim):
    sim.entities.drop_item(ItemStack("snowball", 40), at(0, 0))
    assert dropped(sim) == [("snowball", 8), ("snowball", 16), ("snowball", 16)]
    assert len(of_category(sim, Category.ITEM)) == sim.entities.count(Category.ITEM) == 3
