import pytest

from tests.server.blocks.support import ABOVE, GROUND, act
from tests.server.support import block_id, items_on_the_ground, screen
from wildrock.protocol import packets as p
from wildrock.server.config import PermissionLevel
from wildrock.world import Face, ItemStack
from wildrock.world.rules import GameMode

UNABLE = {
    "adventure": lambda player: setattr(player, "game_mode", GameMode.ADVENTURE),
    "spectator": lambda player: setattr(player, "game_mode", GameMode.SPECTATOR),
    "visitor": lambda player: setattr(player, "permission", PermissionLevel.VISITOR),
    "too far": lambda player: player.teleport((0.5, -60, -20)),
    "dead": lambda player: player.kill(),
}


def corrections(bot):
    return {u.position: u.block_id for u in bot.received(p.UpdateBlock) if u.layer == 0}


def test_a_broken_block_cracks_vanishes_and_drops_for_all_to_see(sim, alex, sam):
    alex.break_block(GROUND)
    sim.run()

    for bot in (alex, sam):
        assert screen(bot).shows(GROUND, "air")
        start, *chips, stop, burst = bot.received(p.LevelEvent)
        assert [start.event, stop.event, burst.event] == [3600, 3601, 2001]
        assert start.data == 65535 // 18
        assert {chip.event for chip in chips} == {p.LevelEventType.PUNCH_BLOCK_UP}
        assert burst.data == block_id("grass_block", bot.protocol)
    assert items_on_the_ground(sim) == {"dirt": 1}


def test_a_break_that_is_reported_twice_drops_once(sim, alex):
    act(alex, "START_BREAK", GROUND)
    sim.run(18)
    act(alex, "STOP_BREAK", GROUND)
    use = p.UseItem(action=p.UseAction.BREAK_BLOCK, block_position=GROUND)
    alex.send_input(item_interaction=p.ItemInteraction(use=use))
    sim.run()
    assert items_on_the_ground(sim) == {"dirt": 1}

    alex.break_block(GROUND)
    sim.run()
    assert items_on_the_ground(sim) == {"dirt": 1}


def test_stone_drops_only_for_a_pickaxe(sim, alex):
    for tool, drops in ((None, {}), (ItemStack("wooden_pickaxe"), {"cobblestone": 1})):
        sim.set_block(GROUND, "stone")
        alex.player.inventory.held = tool
        alex.break_block(GROUND)
        sim.run()
        assert screen(alex).shows(GROUND, "air")
        assert items_on_the_ground(sim) == drops


def test_cracks_stop_when_the_miner_leaves(sim, alex, sam):
    alex.send_input(block_actions=(p.BlockAction(p.PlayerActionType.START_BREAK, GROUND),))
    alex.leave()

    assert [event.event for event in sam.received(p.LevelEvent)] == [3600, 3601]


def test_only_creative_mode_breaks_bedrock_and_it_drops_nothing(sim, alex):
    bottom = (0, -64, 0)
    alex.break_block(bottom)
    sim.run()
    assert corrections(alex) == {bottom: block_id("bedrock", alex.protocol)}

    alex.player.game_mode = GameMode.CREATIVE
    for pos in (bottom, GROUND):
        alex.send(p.PlayerAction(0, p.PlayerActionType.CREATIVE_DESTROY_BLOCK, pos))
        sim.run()
        assert screen(alex).shows(pos, "air")
    assert not items_on_the_ground(sim)


@pytest.mark.parametrize("why", UNABLE)
def test_a_refused_break_is_put_back(sim, alex, why):
    UNABLE[why](alex.player)
    alex.break_block(GROUND)
    sim.run()

    assert corrections(alex) == {GROUND: block_id("grass_block", alex.protocol)}
    assert not items_on_the_ground(sim)


@pytest.mark.parametrize(("mode", "left"), [(GameMode.SURVIVAL, 4), (GameMode.CREATIVE, 5)])
def test_a_placed_block_is_seen_by_all_and_used_up_in_survival(sim, alex, sam, mode, left):
    alex.player.game_mode = mode
    alex.player.inventory.held = ItemStack("stone", 5)
    alex.click_block(GROUND)
    alex.click_block(GROUND)
    sim.run()

    assert screen(alex).shows(ABOVE, "stone")
    assert screen(sam).shows(ABOVE, "stone")
    assert screen(alex).slots[0] == ("stone", left)


def test_a_block_takes_the_place_of_grass(sim, alex):
    sim.set_block(ABOVE, "short_grass")
    alex.player.inventory.held = ItemStack("stone")
    alex.click_block(ABOVE, Face.NORTH)
    sim.run()

    assert screen(alex).shows(ABOVE, "stone")
    assert screen(alex).slots[0] is None


IN_THE_WAY = {
    "a cow": lambda player: player.game.entities.spawn("minecraft:cow", (0.5, -60, 3.5)),
    "themselves": lambda player: player.teleport((0.5, -60, 3.5)),
    "the clicked block is gone": lambda player: player.game.set_block(GROUND, "air"),
    "not a block": lambda player: setattr(player.inventory, "held", ItemStack("stick", 5)),
}


@pytest.mark.parametrize("why", UNABLE | IN_THE_WAY)
def test_a_refused_placement_is_taken_back_and_the_item_returned(sim, alex, why):
    sim.game.rules.keep_inventory = True
    alex.player.inventory.held = ItemStack("stone", 5)
    (UNABLE | IN_THE_WAY)[why](alex.player)
    sim.run()
    alex.raw.clear()

    alex.click_block(GROUND)
    sim.run()

    assert corrections(alex)[ABOVE] == block_id("air", alex.protocol)
    assert [(s.slot, s.item.count) for s in alex.received(p.InventorySlot)] == [(0, 5)]


def test_nothing_is_built_above_the_world_or_at_absurd_coordinates(sim, alex):
    sim.set_block((0, 319, 0), "stone")
    alex.player.teleport((2.5, 319, 0.5))
    alex.player.inventory.held = ItemStack("stone", 5)
    sim.run()

    for pos in ((0, 319, 0), (2**31 - 1,) * 3, (-(2**31),) * 3):
        alex.click_block(pos)
    alex.break_block((2**31 - 1,) * 3)
    sim.run()

    assert (alex.kicked_for, screen(alex).slots[0]) == (None, ("stone", 5))
    assert list(corrections(alex)) == [(0, 319, 0)]


def test_each_version_hears_of_a_block_by_its_own_id(sim, alex, sam):
    far_away = sim.join("Kim", at=(900, -60, 0))
    sim.set_block(ABOVE, "oak_stairs")
    sim.run()

    assert screen(alex).shows(ABOVE, "oak_stairs")
    assert screen(sam).shows(ABOVE, "oak_stairs")
    assert screen(alex).block(*ABOVE) != screen(sam).block(*ABOVE)
    assert not corrections(far_away)


def test_a_large_change_is_sent_as_whole_chunks(sim, alex, sam):
    sim.fill((16, -60, 0), (31, -59, 15), "oak_stairs")
    sim.run()

    for bot in (alex, sam):
        assert not corrections(bot)
        assert screen(bot).shows((20, -59, 7), "oak_stairs")


def test_picking_a_block_in_creative_mode_brings_it_to_hand(sim, alex):
    alex.player.game_mode = GameMode.CREATIVE
    alex.send(p.BlockPickRequest(GROUND))
    sim.run()

    assert screen(alex).slots[0] == ("grass_block", 1)
