from collections import Counter

from tests.server.blocks.support import (
    ABOVE,
    GROUND,
    act,
    dig,
    properties_at,
    sounds,
    state,
    sweep_up,
    use,
)
from tests.server.blocks.test_break_speed import enchanted
from tests.server.support import items_on_the_ground, name_at, screen
from wildrock.protocol import packets as p
from wildrock.server.blocks.breaking import destroy, roll_drops
from wildrock.server.blocks.wear import wear_held, worn
from wildrock.world import BlockPos, Face, ItemStack
from wildrock.world.enchantments import Enchantment
from wildrock.world.item_nbt import damage_of, with_damage
from wildrock.world.rules import GameMode


def test_drops_and_wear_go_by_the_block_and_the_tool(sim, alex):
    for block, tool, drops, wear in (
        ("stone", "wooden_pickaxe", ["cobblestone"], 1),
        ("iron_ore", "golden_pickaxe", [], 1),
        ("dirt", "iron_sword", ["dirt"], 2),
        ("dirt", "bow", ["dirt"], 0),
        ("poppy", "iron_axe", ["poppy"], 0),
        ("oak_leaves", "shears", ["oak_leaves"], 1),
        ("short_grass", "shears", ["short_grass"], 1),
        ("vine", "shears", ["vine"], 1),
        ("web", "shears", ["web"], 1),
        ("web", "iron_sword", ["string"], 2),
        ("glass", "iron_pickaxe", [], 1),
    ):
        sim.game.frozen = True  # Or a vine with no wall would fall first.
        sim.set_block(ABOVE, block)
        dig(sim, alex, ABOVE, tool)
        assert name_at(sim, ABOVE) == "air"
        assert sweep_up(sim) == [ItemStack(name) for name in drops], block
        assert damage_of(alex.player.inventory.held) == wear, block


def test_chance_drops_come_at_the_games_rates(sim):
    def yield_of(name):
        drops = sim.game.tables.blocks.drops(state(sim, name))
        rolls = (roll_drops(sim.game, BlockPos(*ABOVE), drops) for _ in range(4000))
        return Counter(stack.name.removeprefix("minecraft:") for got in rolls for stack in got)

    gravel, leaves = yield_of("gravel"), yield_of("oak_leaves")
    assert gravel.total() == 4000
    assert 330 < gravel["flint"] < 470
    assert 150 < leaves["oak_sapling"] < 250
    assert 5 < leaves["apple"] < 40
    assert 420 < yield_of("short_grass")["wheat_seeds"] < 580


def test_a_tool_breaks_with_a_sound_on_its_last_use(sim, alex, sam):
    old = with_damage(ItemStack("wooden_shovel"), 58)
    dig(sim, alex, GROUND, old)
    assert screen(alex).slots[0] == ("wooden_shovel", 1)

    dig(sim, alex, (1, -61, 3), alex.player.inventory.held)
    assert (screen(alex).slots[0], items_on_the_ground(sim)) == (None, {"dirt": 2})
    assert sounds(sam).count("break") == 1


def test_wear_spares_what_does_not_wear_and_respects_unbreaking(sim, alex):
    for stack in (ItemStack("stick"), ItemStack("addon:drill")):
        assert worn(stack, 5, sim.game.tables) == stack

    inventory = alex.player.inventory
    inventory.held = enchanted("diamond_pickaxe", Enchantment.UNBREAKING, 3)
    for _ in range(400):
        wear_held(alex.player)
    assert 70 < damage_of(inventory.held) < 130

    alex.player.game_mode, inventory.held = GameMode.CREATIVE, ItemStack("iron_axe")
    wear_held(alex.player)
    assert inventory.held == ItemStack("iron_axe")


def test_ore_gives_experience_only_to_a_tool_that_harvests_it_and_digging_tires(sim, alex):
    for tool, orbs in (("golden_pickaxe", False), ("iron_pickaxe", True)):
        sim.set_block(ABOVE, "diamond_ore")
        alex.player.inventory.held = ItemStack(tool)
        alex.break_block(ABOVE)
        sim.run()
        assert any(e.identifier == "minecraft:xp_orb" for e in sim.entities.snapshot()) == orbs
    assert alex.player.hunger.exhaustion == 0.01


def test_ice_leaves_water_unless_it_hangs_in_the_air(sim, alex):
    for pos, left in (((0, -58, 3), "air"), (GROUND, "water")):
        sim.set_block(pos, "ice")
        dig(sim, alex, pos, "iron_pickaxe")
        assert name_at(sim, pos).endswith(left)


def test_a_blow_on_a_burning_face_puts_the_fire_out(sim, alex):
    sim.set_block(GROUND, "netherrack")
    sim.set_block(ABOVE, "fire")
    act(alex, "START_BREAK", GROUND, Face.UP)
    sim.run()

    assert (name_at(sim, GROUND), name_at(sim, ABOVE)) == ("netherrack", "air")


def test_a_sword_breaks_nothing_in_creative_mode(sim, alex):
    alex.player.game_mode = GameMode.CREATIVE
    dig(sim, alex, GROUND, "iron_sword")

    assert screen(alex).shows(GROUND, "grass_block")


def test_blocks_break_with_no_player(sim):
    for options, drops in (({}, []), ({"any_tool": True}, [ItemStack("cobblestone")])):
        sim.set_block(ABOVE, "stone")
        assert destroy(sim.game, BlockPos(*ABOVE), **options)
        assert sweep_up(sim) == drops
    assert not destroy(sim.game, BlockPos(*ABOVE))

    sim.game.rules.do_tile_drops = False
    assert destroy(sim.game, BlockPos(*GROUND))
    assert not sweep_up(sim)


def test_an_axe_strips_a_log_and_a_shovel_makes_a_path_in_the_open(sim, alex):
    sim.set_block(ABOVE, state(sim, "birch_log", pillar_axis="x"))
    for wear in (1, 0):
        use(sim, alex, "iron_axe", ABOVE)
        assert damage_of(alex.player.inventory.held) == wear
    assert name_at(sim, ABOVE) == "stripped_birch_log"
    assert properties_at(sim, ABOVE) == {"pillar_axis": "x"}

    for pos, result in ((GROUND, "grass_block"), ((1, -61, 3), "grass_path")):
        use(sim, alex, "iron_shovel", pos)
        assert name_at(sim, pos) == result


def test_the_client_is_told_the_true_wear_in_answer_to_its_own_guess(sim, alex):
    alex.player.inventory.held = ItemStack("iron_shovel")
    act(alex, "START_BREAK", GROUND)
    sim.run(3)
    guess = p.MineBlockAction(0, 99, alex.received(p.InventorySlot)[-1].item.stack_id)
    finish = p.BlockAction(p.PlayerActionType.PREDICT_DESTROY_BLOCK, GROUND)
    alex.send_input(block_actions=(finish,), stack_request=p.StackRequest(-1, (guess,)))
    sim.run()

    ((response,),) = (packet.responses for packet in alex.received(p.ItemStackResponse))
    assert response.containers[0].slots[0].durability_correction == 1
