import math

from tests.server.blocks.support import (
    ABOVE,
    GROUND,
    HIGHER,
    properties_at,
    sees_the_truth,
    sneak,
    use,
)
from tests.server.support import name_at, screen
from wildrock import plugins
from wildrock.protocol import packets as p
from wildrock.server.config import PermissionLevel
from wildrock.world import Face, ItemStack
from wildrock.world.rules import GameMode


def click(bot, pos, face=Face.UP, **fields):
    use = p.UseItem(action=p.UseAction.CLICK_BLOCK, block_position=pos, face=face, **fields)
    bot.send(p.InventoryTransaction(transaction=use))


def hold(sim, bot, pos, **fields):
    """The repeat that comes while the button stays down."""
    sim.run(4)
    click(bot, pos, trigger=p.UseTrigger.SIMULATION_TICK, **fields)
    sim.run()


def test_a_door_does_not_flap_however_the_game_repeats_a_click(sim, alex):
    use(sim, alex, "wooden_door")
    alex.player.inventory.held = ItemStack("stone", 9)
    seen = set()
    for _ in range(10):
        for _ in range(3):
            click(alex, ABOVE)
        sim.run()
        seen.add(properties_at(sim, ABOVE)["open_bit"])
    for _ in range(3):
        hold(sim, alex, ABOVE)
        seen.add(properties_at(sim, ABOVE)["open_bit"])

    assert seen == {True}
    assert sees_the_truth(sim, alex, ABOVE, HIGHER)
    assert screen(alex).slots[0] == ("stone", 9)

    sim.run(2)
    click(alex, ABOVE)
    sim.run()
    assert not properties_at(sim, ABOVE)["open_bit"]


def test_two_clicks_that_lag_brings_together_both_count(sim, alex):
    use(sim, alex, "snow_layer")
    alex.player.inventory.held = ItemStack("snow_layer", 9)
    for _ in range(20):
        sim.game.tick([])
    for _ in range(2):
        click(alex, ABOVE)
        for _ in range(4):
            alex.send_input()
    sim.run()

    assert properties_at(sim, ABOVE)["height"] == 2


def test_one_click_places_one_slab_and_holding_on_builds_what_the_client_built(sim, alex):
    alex.player.inventory.held = ItemStack("oak_slab", 9)
    click(alex, GROUND)
    click(alex, GROUND)
    hold(sim, alex, (1, -61, 3), predicts_success=False)
    hold(sim, alex, (2, -61, 3))

    assert [name_at(sim, (x, -60, 3)) for x in range(3)] == ["oak_slab", "air", "oak_slab"]
    assert screen(alex).slots[0] == ("oak_slab", 7)

    alex.player.inventory[1] = ItemStack("stone")
    hold(sim, alex, (3, -61, 3), hotbar_slot=1)
    assert name_at(sim, (3, -60, 3)) == "stone"


def test_holding_on_does_not_refill_the_bucket_just_emptied(sim, alex):
    use(sim, alex, "lava_bucket")
    hold(sim, alex, ABOVE)

    assert screen(alex).slots[0] == ("bucket", 1)


def test_sneaking_builds_against_a_trapdoor_but_a_bare_hand_still_opens_it(sim, alex):
    use(sim, alex, "trapdoor")
    sneak(alex)
    use(sim, alex, "stone", ABOVE)
    assert (name_at(sim, HIGHER), properties_at(sim, ABOVE)["open_bit"]) == ("stone", False)

    use(sim, alex, None, ABOVE)
    assert properties_at(sim, ABOVE)["open_bit"]


def test_adventurers_open_doors_and_visitors_and_spectators_do_not(sim, alex):
    use(sim, alex, "wooden_door")
    for mode, permission, opens in (
        (GameMode.SPECTATOR, PermissionLevel.MEMBER, False),
        (GameMode.SURVIVAL, PermissionLevel.VISITOR, False),
        (GameMode.ADVENTURE, PermissionLevel.MEMBER, True),
    ):
        alex.player.game_mode, alex.player.permission = mode, permission
        use(sim, alex, None, HIGHER)
        assert properties_at(sim, ABOVE)["open_bit"] is opens

    for item in ("iron_shovel", "water_bucket"):
        use(sim, alex, item, (2, -61, 3))
    assert [name_at(sim, (2, y, 3)) for y in (-61, -60)] == ["grass_block", "air"]


def test_a_door_that_a_plugin_keeps_shut_is_shown_shut_in_both_halves(sim, alex):
    use(sim, alex, "wooden_door")
    sim.game.events.subscribe(plugins.BlockUse, plugins.BlockUse.cancel)
    alex.raw.clear()
    use(sim, alex, "stone", HIGHER, Face.NORTH)

    assert not properties_at(sim, ABOVE)["open_bit"]
    assert {ABOVE, HIGHER} <= {update.position for update in alex.received(p.UpdateBlock)}
    assert alex.player.inventory.held == ItemStack("stone")


def test_nonsense_in_a_click_does_no_harm(sim, alex):
    alex.player.inventory.held = ItemStack("oak_slab", 2)
    click(alex, GROUND, face=200)
    click(alex, GROUND, click_position=(math.nan, math.inf, -9.0))
    sim.run()

    assert (name_at(sim, ABOVE), screen(alex).slots[0]) == ("oak_slab", ("oak_slab", 1))
