"""What else players do, with each other and in mixed versions of the game."""

import math

import pytest

from tests.e2e.harness import VERSIONS
from tests.e2e.harness.facts import block_hash
from tests.e2e.harness.sight import ITEM, PLAYER

OLDEST, MIDDLE, NEWEST = VERSIONS
AIR, DIRT, STONE = (block_hash(f"minecraft:{name}") for name in ("air", "dirt", "stone"))


def test_two_players_see_each_other_move_chat_and_leave(shared_server, join):
    alex, sam = join(shared_server, "Alex", OLDEST), join(shared_server, "Sam", NEWEST)
    alex_to_sam, sam_to_alex = (
        sam.wait_for_actor(PLAYER, "Alex"),
        alex.wait_for_actor(PLAYER, "Sam"),
    )

    alex.walk_to((3.5, -60, 2.5))
    sam.wait_until(lambda: math.dist(alex_to_sam.position, (3.5, -60, 2.5)) < 0.1, "Alex arriving")

    sam.chat("Grüß dich, Alex")
    assert alex.wait_for_text("Grüß dich, Alex")["source_name"] == "Sam"
    shared_server.wait_for_log("^<Sam> Grüß dich, Alex$")

    sam.leave()
    alex.wait_for_text("Sam left the game")
    alex.wait_until(lambda: sam_to_alex.removed, "Sam vanishing")


def test_in_every_version_a_dug_block_can_be_placed_and_all_see_it(server, join):
    bots = [join(server, f"Digger{n}", version) for n, version in enumerate(VERSIONS)]
    for n, digger in enumerate(bots):
        x = 5 * (n + 1)
        digger.walk_to((x + 0.5, -60, 0.5))

        digger.break_block((x, -61, 1))
        for bot in bots:
            bot.wait_for_block((x, -61, 1), AIR)
        digger.collect("minecraft:dirt")

        digger.place_on((x, -61, -3), digger.wait_for_item("minecraft:dirt"))
        for bot in bots:
            bot.wait_for_block((x, -60, -3), DIRT)
        digger.catch_up()
        assert not digger.sight.inventory


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_stack_requests_move_swap_and_drop_items(shared_server, join, version):
    alex = join(shared_server, f"Sorter{version[-2:]}", version)
    shared_server.command(f"give {alex.name} apple 10", expect="Gave")
    shared_server.command(f"give {alex.name} stick 3", expect="Gave")
    apples, sticks = alex.wait_for_item("minecraft:apple"), alex.wait_for_item("minecraft:stick")

    moved = changes(
        alex.request("place", count=4, source=alex.slot(apples), destination=alex.slot(20))
    )
    assert counts(moved) == {apples: 6, 20: 4}

    four_apples = alex.slot(20, moved[20]["item_stack_id"])
    swapped = changes(alex.request("swap", source=four_apples, destination=alex.slot(sticks)))
    assert counts(swapped) == {sticks: 4, 20: 3}

    # A refusal comes with the whole inventory, as the server has it.
    assert alex.request("drop", count=1, source=four_apples, randomly=False)["status"] == "error"
    alex.catch_up()
    assert alex.sight.inventory == {"minecraft:apple": 10, "minecraft:stick": 3}
    assert alex.wait_for_item("minecraft:stick") == 20

    dropped = changes(alex.request("drop", count=2, source=alex.slot(20), randomly=False))
    assert counts(dropped) == {20: 1}
    alex.wait_for_actor(ITEM, "minecraft:stick")
    assert alex.expect("add_item_entity")["item"]["count"] == 2
    shared_server.command("kill @e[type=item]", expect="Killed")


def changes(response):
    assert response["status"] == "ok"
    return {
        slot["slot"]: slot for container in response["containers"] for slot in container["slots"]
    }


def counts(slots):
    return {number: slot["count"] for number, slot in slots.items()}


def test_a_player_dies_drops_everything_and_respawns(server, join):
    alex = join(server, "Alex", MIDDLE)
    server.command("give Alex apple 5", expect="Gave")
    alex.walk_to((9.5, -60, 0.5))
    alex.catch_up()

    server.command("kill Alex", expect="Killed")
    assert "Alex" in alex.expect("death_info")["cause"]
    alex.wait_until(lambda: alex.sight.health == 0, "losing all health")
    alex.wait_for_actor(ITEM, "minecraft:apple")

    alex.respawn()
    alex.wait_until(lambda: alex.sight.health == 20, "coming back to life")
    alex.catch_up()
    assert alex.sight.position == pytest.approx((0.5, -60, 0.5), abs=0.001)
    assert not alex.sight.inventory

    alex.collect("minecraft:apple")
    alex.wait_until(lambda: alex.sight.inventory == {"minecraft:apple": 5}, "the apples")


def test_only_an_operator_may_change_the_game_from_chat(shared_server, join):
    olive = join(shared_server, "Olive", MIDDLE)

    refusal = olive.command("/setblock ~2 ~ ~ stone")
    olive.catch_up()
    assert refusal["success_count"] == 0
    assert "Only operators" in refusal["output"][0]["message_id"]
    assert olive.sight.block(2, -60, 0) == AIR

    shared_server.command("op Olive", expect="Olive")
    assert olive.command("/setblock ~2 ~ ~ stone")["success_count"] == 1
    olive.wait_for_block((2, -60, 0), STONE)


@pytest.mark.usefixtures("hopper_plugin")
def test_the_example_plugin_adds_a_mob_that_jumps_and_drops_slime(launch, join):
    server = launch().wait_until_started()
    alex = join(server)
    listed = alex.expect("available_entity_identifiers")["nbt"]["value"]["idlist"]["value"]["value"]
    assert "example:hopper" in [entry["id"]["value"] for entry in listed]

    server.command("summon example:hopper 2.5 -60 0.5", expect="Summoned")
    mob = alex.wait_for_actor("minecraft:pig")
    alex.wait_until(lambda: any(y > -59.2 for _, y, _ in mob.trail), "seeing it jump")

    alex.hunt(mob)
    alex.collect("minecraft:slime_ball")
    alex.wait_for_item("minecraft:slime_ball")
    assert alex.sight.inventory.keys() == {"minecraft:slime_ball"}


def test_blocks_mobs_and_players_survive_a_restart(launch, join):
    server = launch().wait_until_started()
    alex = join(server, "Alex", OLDEST)
    server.command("give Alex stone 7", expect="Gave")
    alex.place_on((2, -61, 2), alex.wait_for_item("minecraft:stone"))
    alex.break_block((-4, -61, -4))
    server.command("summon pig Wilbur 8.5 -60 8.5", expect="Summoned")
    alex.walk_to((5.5, -60, -4.25))
    alex.catch_up()
    server.stop()

    # In another version, whose items have other ids.
    alex = join(launch().wait_until_started(), "Alex", NEWEST)

    assert alex.sight.position == pytest.approx((5.5, -60, -4.25), abs=0.001)
    assert alex.sight.inventory == {"minecraft:stone": 6}
    assert (alex.sight.block(2, -60, 2), alex.sight.block(-4, -61, -4)) == (STONE, AIR)
    alex.wait_for_actor("minecraft:pig", "Wilbur")


def test_bots_that_only_count_can_patrol(shared_server, join):
    counter, watcher = join(shared_server, "Counter", decode=False), join(shared_server, "Watcher")
    walker = watcher.wait_for_actor(PLAYER, "Counter")
    before = counter.traffic()

    counter.patrol([(3, -3), (-3, -3)])  # clear of what other tests build
    watcher.walk_to((0, -60, 3))
    watcher.wait_until(lambda: any(x < -2 for x, _, _ in walker.trail), "the second corner")
    counter.catch_up()

    after = counter.traffic()
    assert after["packets"]["move_entity"] > before["packets"].get("move_entity", 0)
    assert after["datagram_bytes"] > before["datagram_bytes"]
    assert not counter.received("move_entity")
