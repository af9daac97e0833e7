from random import Random

import pytest
from nbtlib import Byte, Compound, Int, String

from wildrock.world import Box, ItemStack, Trait
from wildrock.world.tables import Drop, load_tables

CUBE = Box(0, 0, 0, 1, 1, 1)
OPAQUE = Trait.SOLID | Trait.FULL_CUBE | Trait.BLOCKS_SKY


def test_air_is_state_zero(tables):
    air = tables.blocks[0]
    assert air == tables.blocks.state("air")
    assert (air.is_air, air.replaceable, air.boxes, air.traits) == (True, True, (), 0)


def test_every_state_is_found_again_by_its_properties_and_agrees_with_the_kernel_arrays():
    blocks = load_tables().blocks
    arrays = blocks.arrays
    assert blocks.state_count == 23_960
    for state in map(blocks.__getitem__, range(blocks.state_count)):
        assert blocks.state(state.name, state.properties) is state
        start = arrays.box_start[state.id]
        boxes = arrays.boxes[start : start + arrays.box_count[state.id]]
        assert tuple(map(tuple, boxes.tolist())) == state.boxes
        assert arrays.traits.item(state.id) == state.traits
        assert abs(arrays.friction.item(state.id) - state.friction) < 1e-6


def test_properties_left_out_take_their_default(tables):
    assert tables.blocks.state("oak_log").properties == {"pillar_axis": "y"}
    stairs = tables.blocks.state(
        "oak_stairs", {"minecraft:corner": "inner_left"}, upside_down_bit=1
    )
    assert stairs.name == "minecraft:oak_stairs"
    assert stairs.properties == {
        "minecraft:corner": "inner_left",
        "upside_down_bit": True,
        "weirdo_direction": 0,
    }


@pytest.mark.parametrize(
    ("name", "properties", "complaint"),
    [
        ("stoen", {}, "no block called 'stoen'"),
        ("oak_log", {"axis": "x"}, "no property 'axis'; it has pillar_axis"),
        ("oak_log", {"pillar_axis": "w"}, "cannot be 'w', only 'y', 'x', 'z'"),
    ],
)
def test_a_mistake_in_a_state_is_explained(tables, name, properties, complaint):
    with pytest.raises(ValueError, match=complaint):
        tables.blocks.state(name, properties)


def test_shapes_follow_the_state(tables):
    state = tables.blocks.state
    assert state("stone").boxes == (CUBE,)
    assert state("oak_fence").boxes == (Box(0.375, 0, 0.375, 0.625, 1.5, 0.625),)
    assert min(b.min_z for b in state("oak_fence", {"minecraft:connection_north": 1}).boxes) == 0
    assert state("oak_slab").boxes == (Box(0, 0, 0, 1, 0.5, 1),)
    assert state("oak_slab", {"minecraft:vertical_half": "top"}).boxes == (Box(0, 0.5, 0, 1, 1, 1),)
    assert state("fence_gate").boxes
    assert not state("fence_gate", open_bit=True).boxes


@pytest.mark.parametrize(
    ("name", "properties", "traits"),
    [
        ("stone", {}, OPAQUE),
        ("oak_leaves", {}, OPAQUE),
        ("glass", {}, OPAQUE & ~Trait.BLOCKS_SKY),
        ("oak_fence", {}, Trait.SOLID),
        ("oak_slab", {}, Trait.SOLID | Trait.BLOCKS_SKY),
        ("short_grass", {}, 0),
        ("water", {}, Trait.WATER | Trait.BLOCKS_SKY),
        ("flowing_lava", {}, Trait.LAVA | Trait.HARMFUL | Trait.BLOCKS_SKY),
        ("fire", {}, Trait.FIRE | Trait.HARMFUL),
        ("magma", {}, OPAQUE | Trait.HARMFUL),
        ("campfire", {}, Trait.SOLID | Trait.HARMFUL),
        ("campfire", {"extinguished": True}, Trait.SOLID),
        ("ladder", {"facing_direction": 2}, Trait.SOLID | Trait.CLIMBABLE),
    ],
)
def test_traits(tables, name, properties, traits):
    assert tables.blocks.state(name, properties).traits == traits


def test_ice_is_slippery_and_bedrock_unbreakable(tables):
    state = tables.blocks.state
    assert (state("stone").friction, state("ice").friction) == (0.6, 0.98)
    assert (state("stone").hardness, state("bedrock").hardness) == (1.5, -1)


@pytest.mark.parametrize(
    ("name", "properties", "tool", "drops"),
    [
        ("grass_block", {}, None, [("dirt", 1, 1)]),
        ("stone", {}, None, []),
        ("stone", {}, "wooden_pickaxe", [("cobblestone", 1, 1)]),
        ("diamond_ore", {}, "stone_pickaxe", []),
        ("lapis_ore", {}, "minecraft:iron_pickaxe", [("lapis_lazuli", 4, 9)]),
        ("obsidian", {}, "diamond_pickaxe", [("obsidian", 1, 1)]),
        ("glass", {}, None, []),
        ("oak_double_slab", {}, None, [("oak_slab", 2, 2)]),
        ("oak_leaves", {}, "shears", [("oak_leaves", 1, 1)]),
        ("wheat", {"growth": 6}, None, [("wheat_seeds", 1, 1)]),
        ("wheat", {"growth": 7}, None, [("wheat", 1, 1), ("wheat_seeds", 1, 4)]),
    ],
)
def test_drops_depend_on_the_tool_and_on_ripeness(tables, name, properties, tool, drops):
    found = tables.blocks.drops(tables.blocks.state(name, properties), tool)
    assert found == tuple(Drop(f"minecraft:{item}", low, high) for item, low, high in drops)


def test_a_drop_rolls_its_chance_and_count():
    rng = Random(1)
    rolls = [Drop("stick", 0, 2, chance=0.3).roll(rng) for _ in range(1000)]
    assert set(rolls) == {None, ItemStack("stick", 1), ItemStack("stick", 2)}
    assert 750 < rolls.count(None) < 850


@pytest.mark.parametrize(
    ("item", "block"),
    [
        ("stone", "stone"),
        ("wooden_door", "wooden_door"),
        ("spruce_sign", "spruce_standing_sign"),
        ("wheat_seeds", "wheat"),
        ("redstone", "redstone_wire"),
        ("lit_pumpkin", "lit_pumpkin"),
    ],
)
def test_an_item_places_the_block_that_picks_it(tables, item, block):
    assert tables.items[item].block == tables.blocks.state(block)
    assert tables.blocks.pick_item(tables.blocks.state(block)) == f"minecraft:{item}"


def test_items(tables):
    items = tables.items
    assert "beef" in items
    assert "minecraft:beef" in items.names
    assert "air" not in items
    assert items["wheat"].block is None
    sizes = [items.max_stack(name) for name in ("dirt", "snowball", "bow", "mod:wand")]
    assert sizes == [64, 16, 1, 64]


def test_every_drop_and_pick_is_a_real_item(tables):
    for state in map(tables.blocks.state, tables.blocks.names):
        for tool in ("netherite_pickaxe", "netherite_shovel", "shears"):
            assert all(drop.item in tables.items for drop in tables.blocks.drops(state, tool))
        assert (tables.blocks.pick_item(state) or "stone") in tables.items


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("mod:ore", {"lit": Byte(1)}),
        ("minecraft:oak_log", {"pillar_axis": String("w")}),
        ("minecraft:oak_log", {}),
    ],
)
def test_a_foreign_state_is_a_cube_that_only_its_own_table_learns(name, states):
    blocks, other = load_tables().blocks, load_tables().blocks
    entry = Compound({"name": String(name), "states": Compound(states), "version": Int(7)})

    state = blocks.from_nbt(entry)

    assert (state.id, state.name, state.boxes) == (blocks.state_count, name, (CUBE,))
    assert blocks.arrays.traits[state.id] == state.traits == OPAQUE
    assert blocks.from_nbt(entry) is blocks[state.id]
    assert blocks.to_nbt(state.id) == entry
    with pytest.raises(IndexError):
        other[state.id]


@pytest.mark.parametrize(
    ("direction", "is_open", "hinge", "side"),
    [
        ("south", False, False, (0, 0.5)),
        ("west", False, True, (0.5, 0)),
        ("south", True, False, (0.5, 0)),
        ("south", True, True, (0.5, 1)),
    ],
)
def test_a_doors_leaf_is_on_the_side_that_its_state_says(direction, is_open, hinge, side):
    facing = {"minecraft:cardinal_direction": direction}
    door = load_tables().blocks.state("iron_door", facing, open_bit=is_open, door_hinge_bit=hinge)
    [leaf] = door.boxes
    middle = ((leaf.min_x + leaf.max_x) / 2, (leaf.min_z + leaf.max_z) / 2)
    assert middle == pytest.approx(side, abs=0.1)


@pytest.mark.parametrize(
    ("name", "properties", "emission", "opacity"),
    [
        ("stone", {}, 0, 15),
        ("glass", {}, 0, 0),
        ("water", {}, 0, 1),
        ("oak_slab", {}, 0, 1),
        ("torch", {}, 14, 0),
        ("lit_furnace", {}, 13, 15),
        ("campfire", {"extinguished": True}, 0, 0),
        ("candle", {"candles": 2, "lit": True}, 9, 0),
    ],
)
def test_light_follows_the_state(tables, name, properties, emission, opacity):
    state, energy = tables.blocks.state(name, properties), tables.blocks.energy
    assert (state.light_emission, state.light_opacity) == (emission, opacity)
    assert (energy.light_emission[state.id], energy.light_opacity[state.id]) == (emission, opacity)


def test_blast_resistance_durability_and_tags(tables):
    obsidian = tables.blocks.state("obsidian")
    assert tables.blocks.energy.blast_resistance[obsidian.id] == obsidian.blast_resistance == 1200
    assert [tables.items[name].durability for name in ("iron_pickaxe", "stick")] == [250, 0]
    assert {"minecraft:oak_planks", "minecraft:poplar_planks"} < tables.items.tagged("planks")
    assert not tables.items.tagged("no_such_tag")
