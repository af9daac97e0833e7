from nbtlib import Compound, List, Short

from tests.server.blocks.support import ABOVE, GROUND, act, sees_the_truth, state
from tests.server.support import name_at
from wildrock.entity import Effect, EffectType
from wildrock.protocol import packets as p
from wildrock.server.blocks.break_time import break_ticks
from wildrock.world import ItemStack
from wildrock.world.enchantments import Enchantment
from wildrock.world.item_nbt import with_tags

STONE_BY_HAND = 150


def enchanted(item, enchantment, level):
    entry = Compound(id=Short(enchantment), lvl=Short(level))
    return with_tags(ItemStack(item), Compound(ench=List[Compound]([entry])))


def dig_in_a_heap(bot, pos, ticks):
    """All that an honest client sends while it digs, arriving at once."""
    act(bot, "START_BREAK", pos)
    for _ in range(ticks - 2):
        bot.send_input()
    act(bot, "PREDICT_DESTROY_BLOCK", pos)


def test_break_times_are_the_games(sim, alex):
    for block, tool, ticks in (
        ("dirt", None, 15),
        ("dirt", "wooden_shovel", 8),
        ("dirt", "diamond_pickaxe", 15),
        ("oak_log", None, 60),
        ("oak_log", "stone_axe", 15),
        ("stone", None, STONE_BY_HAND),
        ("stone", "wooden_pickaxe", 23),
        ("stone", "golden_pickaxe", 4),
        ("stone", enchanted("diamond_pickaxe", Enchantment.EFFICIENCY, 5), 2),
        ("dirt", enchanted("diamond_pickaxe", Enchantment.EFFICIENCY, 5), 15),
        ("obsidian", "diamond_pickaxe", 132),
        ("oak_leaves", "shears", 0),
        ("web", "iron_sword", 8),
        ("torch", None, 0),
    ):
        alex.player.inventory.held = ItemStack(tool) if isinstance(tool, str) else tool
        assert break_ticks(alex.player, state(sim, block)) == ticks, (block, tool)


def test_water_air_and_effects_change_the_time(sim, alex):
    player, dirt = alex.player, state(sim, "dirt")
    sim.set_block((0, -59, 0), "water")
    assert break_ticks(player, dirt) == 75
    player.inventory.armour[0] = enchanted("iron_helmet", Enchantment.AQUA_AFFINITY, 1)
    assert break_ticks(player, dirt) == 15

    player.add_effect(Effect(EffectType.HASTE, level=2))
    assert break_ticks(player, dirt) == 8
    player.remove_effect(EffectType.HASTE)
    player.add_effect(Effect(EffectType.MINING_FATIGUE))
    assert break_ticks(player, dirt) == 72
    player.add_effect(Effect(EffectType.MINING_FATIGUE, level=256))
    assert break_ticks(player, dirt) > 10**9


def test_the_cracks_slow_down_when_the_miner_jumps(sim, alex):
    act(alex, "START_BREAK", GROUND)
    sim.run()
    alex.position += (0, 0.4, 0)
    sim.run()

    paces = [(e.event, e.data) for e in alex.received(p.LevelEvent) if e.event in (3600, 3602)]
    assert paces == [(3600, 65535 // 18), (3602, 65535 // 90)]


def test_an_instant_miner_is_refused_however_it_asks(sim, alex):
    sim.run(200)
    act(alex, "PREDICT_DESTROY_BLOCK", GROUND)
    alex.send(p.PlayerAction(0, p.PlayerActionType.CREATIVE_DESTROY_BLOCK, GROUND))
    dig_in_a_heap(alex, GROUND, 2)
    dig_in_a_heap(alex, GROUND, 200)
    act(alex, "START_BREAK", GROUND)
    act(alex, "ABORT_BREAK", GROUND)
    sim.run(40)
    act(alex, "PREDICT_DESTROY_BLOCK", GROUND)
    act(alex, "START_BREAK", (1, -61, 3))
    sim.run(40)
    act(alex, "PREDICT_DESTROY_BLOCK", GROUND)
    sim.run()

    assert name_at(sim, GROUND) == "grass_block"
    assert [u.position for u in alex.received(p.UpdateBlock) if u.layer == 0] == [GROUND] * 5


def test_a_miner_at_twice_the_speed_is_refused_and_may_then_dig_on(sim, alex):
    sim.set_block(GROUND, "stone")
    act(alex, "START_BREAK", GROUND)
    for ticks, left in ((STONE_BY_HAND // 2, "stone"), (STONE_BY_HAND, "air")):
        sim.run(ticks)
        act(alex, "PREDICT_DESTROY_BLOCK", GROUND)
        sim.run()
        assert name_at(sim, GROUND) == left
        assert sees_the_truth(sim, alex, GROUND)


def test_an_honest_miner_is_not_refused_after_their_link_or_the_server_stalls(sim, alex):
    row = [(x, -61, 3) for x in range(-2, 3)]

    def link_stalls(ticks):
        for _ in range(ticks):
            sim.game.tick([])

    def server_stalls(ticks):
        sim.game.clock.skipped_ticks += ticks

    for stall in (link_stalls, server_stalls):
        sim.fill(row[0], row[-1], "oak_log")
        stall(60 * len(row))
        for pos in row:
            dig_in_a_heap(alex, pos, 60)
        sim.run()
        assert {name_at(sim, pos) for pos in row} == {"air"}


def test_a_client_that_chatters_or_changes_tools_as_it_digs_is_not_refused(sim, alex):
    sim.set_block(ABOVE, "oak_log")
    alex.player.inventory[0] = ItemStack("stone_axe")
    for tick in range(15):
        act(alex, "CONTINUE_DESTROY_BLOCK", ABOVE)
        for _ in range(12):
            alex.send(p.Animate(animation=p.Animation.SWING_ARM, runtime_id=0))
        if tick == 13:
            alex.send(p.PlayerHotbar(slot=1))
        sim.run()
    act(alex, "PREDICT_DESTROY_BLOCK", ABOVE)
    sim.run()

    assert (alex.player.inventory.held, name_at(sim, ABOVE)) == (None, "air")
