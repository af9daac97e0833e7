from nbtlib import Compound, Int, String

from tests.server.blocks.support import (
    ABOVE,
    EAST,
    GROUND,
    HIGHER,
    SOUTH,
    WEST,
    dig,
    properties_at,
    sees_the_truth,
    sneak,
    state,
    sweep_up,
    use,
)
from tests.server.support import items_on_the_ground, name_at, screen
from wildrock import plugins
from wildrock.protocol import packets as p
from wildrock.server.blocks import breaking
from wildrock.world import BlockPos, Face, ItemStack
from wildrock.world.geometry import Box

POST = BlockPos(0, -59, 4)

# The item, the face clicked, where the player looks, how high the click is, and the outcome.
POSES = [
    ("oak_log", Face.UP, SOUTH, 1, {"pillar_axis": "y"}),
    ("oak_log", Face.NORTH, SOUTH, 0.5, {"pillar_axis": "z"}),
    ("hay_block", Face.EAST, SOUTH, 0.5, {"pillar_axis": "x"}),
    ("furnace", Face.UP, SOUTH, 1, {"cardinal_direction": "north"}),
    ("chest", Face.UP, WEST, 1, {"cardinal_direction": "east"}),
    ("carved_pumpkin", Face.UP, -170, 1, {"cardinal_direction": "south"}),
    ("loom", Face.UP, EAST, 1, {"direction": 1}),
    ("barrel", Face.UP, SOUTH, 1, {"facing_direction": Face.NORTH}),
    ("hopper", Face.WEST, SOUTH, 0.5, {"facing_direction": Face.EAST}),
    ("oak_stairs", Face.UP, EAST, 1, {"weirdo_direction": 0, "upside_down_bit": False}),
    ("oak_stairs", Face.NORTH, SOUTH, 0.8, {"weirdo_direction": 2, "upside_down_bit": True}),
    ("oak_slab", Face.NORTH, SOUTH, 0.2, {"vertical_half": "bottom"}),
    ("oak_slab", Face.NORTH, SOUTH, 0.8, {"vertical_half": "top"}),
    ("oak_slab", Face.DOWN, SOUTH, 0, {"vertical_half": "top"}),
    ("trapdoor", Face.NORTH, SOUTH, 0.8, {"direction": 3, "upside_down_bit": True}),
    ("fence_gate", Face.UP, WEST, 1, {"cardinal_direction": "west"}),
    ("torch", Face.UP, SOUTH, 1, {"torch_facing_direction": "top"}),
    ("torch", Face.NORTH, SOUTH, 0.5, {"torch_facing_direction": "south"}),
    ("ladder", Face.WEST, EAST, 0.5, {"facing_direction": Face.WEST}),
    ("lantern", Face.DOWN, SOUTH, 0, {"hanging": True}),
    ("lever", Face.UP, EAST, 1, {"lever_direction": "up_east_west"}),
    ("oak_sign", Face.UP, SOUTH, 1, {"ground_sign_direction": 8}),
    ("oak_sign", Face.EAST, WEST, 0.5, {"facing_direction": Face.EAST}),
    ("oak_leaves", Face.UP, SOUTH, 1, {"persistent_bit": True}),
]


def test_blocks_turn_as_the_click_asks(sim, alex):
    sim.set_block(POST, "stone")
    for item, face, looking, height, expected in POSES:
        use(sim, alex, item, POST, face, looking=looking, height=height)
        assert expected.items() <= properties_at(sim, POST.beside(face)).items(), (item, face)
        assert sees_the_truth(sim, alex, POST.beside(face))
        sim.set_block(POST.beside(face), "air")


def test_every_block_item_is_either_placed_and_used_up_or_refused_and_kept(sim, alex):
    """One item stands for all that share its block's properties and the last word of its name."""
    tables, player, refused = sim.game.tables, alex.player, set()
    kinds = {
        (name.rpartition("_")[2], *block.properties): name
        for name in tables.items.names
        if (block := tables.items[name].block) and block.properties
    }
    sim.set_block(POST, "dirt")
    for item in kinds.values():
        for face in (Face.UP, Face.NORTH, Face.DOWN):
            player.inventory.held = ItemStack(item)
            click = p.UseItem(action=p.UseAction.CLICK_BLOCK, block_position=POST, face=face)
            player.building.use_on_block(click)
            placed = breaking.destroy(sim.game, POST.beside(face), drop_chance=0)
            assert placed == (player.inventory.held is None), item
            refused |= set() if placed else {(item.removeprefix("minecraft:"), face)}

    assert {("ladder", Face.UP), ("ladder", Face.DOWN), ("sugar_cane", Face.UP)} <= refused
    assert sum(face is Face.UP for _, face in refused) < len(kinds) / 4


def test_slabs_double_from_the_open_side_and_drop_as_two(sim, alex):
    for slab, double in (
        ("oak_slab", "oak_double_slab"),
        ("waxed_cut_copper_slab", "waxed_double_cut_copper_slab"),
    ):
        use(sim, alex, slab)
        use(sim, alex, slab, ABOVE)
        assert (name_at(sim, ABOVE), name_at(sim, HIGHER)) == (double, "air")
        dig(sim, alex, ABOVE, "diamond_pickaxe")
        assert sweep_up(sim) == [ItemStack(slab, 2)]

    use(sim, alex, "oak_slab")
    use(sim, alex, "birch_slab", ABOVE)
    use(sim, alex, "oak_slab", ABOVE, Face.EAST, height=0.2)
    assert [name_at(sim, pos) for pos in (ABOVE, HIGHER, (1, -60, 3))] == [
        "oak_slab",
        "birch_slab",
        "oak_slab",
    ]


def test_snow_piles_up_to_a_block_and_then_on_top(sim, alex):
    use(sim, alex, "snow_layer")
    for _ in range(8):
        use(sim, alex, "snow_layer", ABOVE)
    assert [properties_at(sim, pos)["height"] for pos in (ABOVE, HIGHER)] == [7, 0]

    dig(sim, alex, ABOVE, "iron_shovel")
    assert (name_at(sim, HIGHER), items_on_the_ground(sim)) == ("air", {"snowball": 4})


def test_plants_take_only_to_fitting_ground(sim, alex):
    for item, good, bad in (
        ("wheat_seeds", "farmland", "dirt"),
        ("oak_sapling", "dirt", "stone"),
        ("poppy", "grass_block", "sandstone"),
        ("sunflower", "grass_block", "oak_planks"),
        ("cactus", "sand", "grass_block"),
        ("torch", "oak_fence", "oak_slab"),
        ("stone_button", "cobblestone_wall", "oak_slab"),
        ("wooden_door", "stone", "oak_fence"),
    ):
        for ground in (bad, good):
            sim.set_block(GROUND, ground)
            use(sim, alex, item)
            assert (name_at(sim, ABOVE) != "air") == (ground == good), (item, ground)
            assert (screen(alex).slots[0] is None) == (ground == good)
        sim.fill(ABOVE, HIGHER, "air")


def test_cane_needs_water_and_a_column_of_it_falls_when_that_goes(sim, alex):
    use(sim, alex, "sugar_cane")
    assert name_at(sim, ABOVE) == "air"

    sim.set_block((1, -61, 3), "water")
    for pos in (GROUND, ABOVE, HIGHER):
        use(sim, alex, "sugar_cane", pos)
    dig(sim, alex, ABOVE)
    sim.run(2)
    assert items_on_the_ground(sim) == {"sugar_cane": 3}


def test_things_pop_off_when_what_holds_them_goes(sim, alex):
    sim.set_block(POST, "dirt")
    for item, face in (("torch", Face.NORTH), ("ladder", Face.EAST), ("red_carpet", Face.UP)):
        use(sim, alex, item, POST, face)
    dig(sim, alex, POST)

    assert items_on_the_ground(sim) == {"dirt": 1, "torch": 1, "ladder": 1, "red_carpet": 1}
    assert all(screen(alex).shows(POST.beside(face), "air") for face in Face)


def test_a_cactus_breaks_when_it_is_crowded(sim, alex):
    sim.set_block(GROUND, "sand")
    use(sim, alex, "cactus")
    use(sim, alex, "stone", (1, -61, 3))

    assert (name_at(sim, ABOVE), items_on_the_ground(sim)) == ("air", {"cactus": 1})


def test_a_torch_put_into_grass_or_under_a_ceiling_finds_something_to_hold_it(sim, alex):
    sim.set_block(ABOVE, "short_grass")
    use(sim, alex, "torch", ABOVE, Face.NORTH)
    assert properties_at(sim, ABOVE) == {"torch_facing_direction": "top"}

    sim.set_block((2, -58, 3), "stone")
    sim.set_block((3, -59, 3), "stone")
    use(sim, alex, "torch", (2, -58, 3), Face.DOWN)
    assert properties_at(sim, (2, -59, 3)) == {"torch_facing_direction": "east"}


def test_two_block_things_go_whole_and_drop_once_whichever_way_they_break(sim, alex):
    for item in ("wooden_door", "rose_bush"):
        for broken in (ABOVE, HIGHER, GROUND):
            sim.set_block(GROUND, "dirt")
            use(sim, alex, item)
            assert name_at(sim, ABOVE) == name_at(sim, HIGHER) == item
            dig(sim, alex, broken, "diamond_axe")
            assert screen(alex).shows(ABOVE, "air")
            assert screen(alex).shows(HIGHER, "air")
            assert [s for s in sweep_up(sim) if s.name != "minecraft:dirt"] == [ItemStack(item)]


def test_half_a_door_does_not_stay_and_is_worth_nothing(sim, alex):
    use(sim, alex, "wooden_door")
    sim.command("setblock 0 -59 3 air")

    assert (name_at(sim, ABOVE), items_on_the_ground(sim)) == ("air", {})


def test_a_bed_lies_away_from_the_player_and_keeps_its_colour(sim, alex, sam):
    red, head = ItemStack("bed", meta=14), (1, -60, 3)
    for broken in (ABOVE, head):
        use(sim, alex, red, looking=EAST)
        assert [properties_at(sim, pos)["head_piece_bit"] for pos in (ABOVE, head)] == [False, True]
        assert [screen(sam).block_entities[pos]["color"] for pos in (ABOVE, head)] == [14, 14]
        dig(sim, alex, broken)
        assert (name_at(sim, ABOVE), name_at(sim, head), sweep_up(sim)) == ("air", "air", [red])


def test_a_two_block_thing_needs_room_and_a_refusal_clears_both_halves(sim, alex):
    sim.set_block(HIGHER, "stone")
    sim.set_block((0, -61, 4), "air")
    sim.run()
    for item, other in (("wooden_door", HIGHER), ("bed", (0, -60, 4))):
        alex.raw.clear()
        use(sim, alex, item)
        assert (name_at(sim, ABOVE), alex.player.inventory.held) == ("air", ItemStack(item))
        assert {ABOVE, other} <= {update.position for update in alex.received(p.UpdateBlock)}


def test_a_plugin_that_swaps_in_a_door_gets_both_halves_but_crushes_nothing(sim, alex):
    door = state(sim, "wooden_door")
    sim.game.events.subscribe(plugins.BlockPlace, lambda event: setattr(event, "block", door))
    sim.set_block((2, -59, 3), "gold_block")
    use(sim, alex, "dirt")
    use(sim, alex, "dirt", (2, -61, 3))

    assert name_at(sim, HIGHER) == "wooden_door"
    assert [name_at(sim, (2, y, 3)) for y in (-60, -59)] == ["air", "gold_block"]


def test_water_stays_around_stairs_and_after_them_but_keeps_torches_out(sim, alex):
    sim.set_block(GROUND, "water")
    bed = (0, -62, 3)
    use(sim, alex, "torch", bed)
    assert alex.player.inventory.held == ItemStack("torch")

    use(sim, alex, "oak_stairs", bed)
    assert (name_at(sim, GROUND), sim.game.world.is_waterlogged(GROUND)) == ("oak_stairs", True)
    dig(sim, alex, GROUND, "diamond_axe")
    assert name_at(sim, GROUND).endswith("water")

    use(sim, alex, "stone", bed)
    assert (name_at(sim, GROUND), sim.game.world.is_waterlogged(GROUND)) == ("stone", False)


def test_a_carpet_goes_underfoot(sim, alex):
    use(sim, alex, "red_carpet", (0, -61, 0))

    assert sim.game.get_block((0, -60, 0)).boxes == (Box(0, 0, 0, 1, 1 / 16, 1),)


def test_blocks_in_states_that_we_do_not_know_are_left_alone(sim, alex):
    blocks, places = sim.game.tables.blocks, {}
    for x, name in enumerate(("wooden_door", "torch", "oak_fence", "oak_stairs", "fence_gate")):
        entry = Compound(name=String(f"minecraft:{name}"), states=Compound(direction=Int(9)))
        places[x - 2, -60, 3] = blocks.from_nbt(entry)
    for pos, block in places.items():
        sim.set_block(pos, block)
    for pos in places:
        use(sim, alex, None, pos)
        use(sim, alex, "oak_fence", pos, Face.SOUTH)
    sneak(alex)
    use(sim, alex, "oak_stairs", (1, -60, 3), Face.NORTH)

    assert {pos: sim.game.get_block(pos) for pos in places} == places
