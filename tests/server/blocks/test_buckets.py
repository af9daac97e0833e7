from tests.server.blocks.support import ABOVE, GROUND, properties_at, sounds, state, use
from tests.server.support import block_id, items_on_the_ground, name_at, screen
from wildrock import plugins
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode

UNDER = (0, -62, 3)


def test_a_bucket_carries_water_and_lava_there_and_back(sim, alex):
    sim.set_block(GROUND, "air")
    for liquid, aimed_at in (("water", GROUND), ("lava", UNDER)):
        use(sim, alex, f"{liquid}_bucket", UNDER)
        assert name_at(sim, GROUND).endswith(liquid)
        assert properties_at(sim, GROUND) == {"liquid_depth": 0}
        assert screen(alex).slots[0] == ("bucket", 1)

        use(sim, alex, "bucket", aimed_at)
        assert (name_at(sim, GROUND), screen(alex).slots[0]) == ("air", (f"{liquid}_bucket", 1))
        assert sounds(alex)[-2:] == [f"bucket.empty.{liquid}", f"bucket.fill.{liquid}"]


def test_running_water_fills_no_bucket(sim, alex):
    sim.game.frozen = True
    sim.set_block(ABOVE, state(sim, "flowing_water", liquid_depth=2))
    use(sim, alex, "bucket", ABOVE)

    assert screen(alex).slots[0] == ("bucket", 1)


def test_one_bucket_of_a_stack_fills_and_falls_to_the_ground_if_there_is_no_room(sim, alex):
    inventory = alex.player.inventory
    for slot in range(2, len(inventory)):
        inventory[slot] = ItemStack("stone", 64)
    for count in (16, 15):
        sim.set_block(GROUND, "water")
        use(sim, alex, ItemStack("bucket", count), GROUND)

    assert (inventory[0], inventory[1]) == (ItemStack("bucket", 14), ItemStack("water_bucket"))
    assert items_on_the_ground(sim) == {"water_bucket": 1}


def test_a_slab_is_waterlogged_and_drained(sim, alex):
    sim.set_block(GROUND, "oak_slab")
    for item, layer, left in (
        ("water_bucket", "water", "bucket"),
        ("bucket", "air", "water_bucket"),
    ):
        use(sim, alex, item, GROUND)
        assert screen(alex).shows(GROUND, "oak_slab")
        assert screen(alex).liquids[GROUND] == block_id(layer, alex.protocol)
        assert screen(alex).slots[0] == (left, 1)


def test_water_washes_a_flower_out_of_its_way(sim, alex):
    sim.set_block(ABOVE, "poppy")
    use(sim, alex, "water_bucket")

    assert name_at(sim, ABOVE).endswith("water")
    assert items_on_the_ground(sim) == {"poppy": 1}


def test_buckets_stay_as_they_are_in_creative_mode(sim, alex):
    alex.player.game_mode = GameMode.CREATIVE
    for item, left in (("lava_bucket", "lava"), ("bucket", "air")):
        use(sim, alex, item)
        assert name_at(sim, ABOVE).endswith(left)
        assert [stack for stack in alex.player.inventory if stack] == [ItemStack(item)]


def test_a_plugin_that_guards_blocks_guards_against_buckets_and_tools_too(sim, alex):
    for kind in (plugins.BlockPlace, plugins.BlockBreak):
        sim.game.events.subscribe(kind, kind.cancel)
    sim.set_block((2, -61, 3), "water")
    for item, pos in (("lava_bucket", GROUND), ("iron_shovel", GROUND), ("bucket", (2, -61, 3))):
        use(sim, alex, item, pos)
        assert alex.player.inventory.held == ItemStack(item)

    assert (name_at(sim, GROUND), name_at(sim, ABOVE)) == ("grass_block", "air")
    assert name_at(sim, (2, -61, 3)).endswith("water")
