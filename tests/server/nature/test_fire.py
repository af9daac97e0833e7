from tests.entity.support import of_kind
from tests.server.nature.support import FEET, GROUND, census, hurry, property_at, use
from tests.server.support import name_at, screen
from wildrock.plugins import BlockPlace
from wildrock.server.blocks.wear import damage_of
from wildrock.world import Face

HEARTH = (0, FEET, 0)
HUT = (-1, FEET + 1, -1), (1, FEET + 3, 1)


def test_flint_and_steel_lights_a_fire_that_goes_out_on_bare_ground(sim, alex):
    flint = use(sim, alex, "flint_and_steel", (0, GROUND, 0))

    assert screen(alex).shows(HEARTH, "fire")
    assert damage_of(flint) == 1
    alex.leave()
    assert sim.run_until(lambda: name_at(sim, HEARTH) == "air", 2000) > 100


def test_a_plugin_can_forbid_lighting_a_fire(sim, alex):
    sim.game.events.subscribe(BlockPlace, BlockPlace.cancel)

    assert use(sim, alex, "fire_charge", (0, GROUND, 0)) is not None
    assert name_at(sim, HEARTH) == "air"


def test_fire_clings_to_fuel_and_not_to_stone(sim, alex):
    wall, beside = (0, FEET + 1, 0), (0, FEET + 1, -1)
    sim.set_block(wall, "stone")
    use(sim, alex, "flint_and_steel", wall, Face.NORTH)
    assert name_at(sim, beside) == "air"

    sim.set_block(wall, "oak_log")
    use(sim, alex, "flint_and_steel", wall, Face.NORTH)
    assert property_at(sim, beside, "minecraft:connection_south")
    sim.set_block(wall, "air")
    sim.run()
    assert name_at(sim, beside) == "air"


def test_a_stack_of_wool_burns_down_only_once_the_rule_allows(sim):
    sim.game.rules.do_fire_tick = False
    sim.fill(*HUT, "white_wool")
    sim.set_block((0, GROUND, 0), "netherrack")
    sim.set_block(HEARTH, "fire")
    sim.run(300)
    assert census(sim, *HUT) == {"white_wool": 27}

    sim.game.rules.do_fire_tick = True
    sim.run_until(lambda: census(sim, *HUT)["white_wool"] < 5, 3000)
    assert name_at(sim, (1, GROUND, 0)) != "air"


def test_rain_puts_out_fire_in_the_open_but_not_on_netherrack(sim):
    sim.command("weather rain")
    sim.set_block((0, GROUND, 0), "netherrack")
    row = (4, FEET, 0), (24, FEET, 0)
    sim.fill(*row, "fire")
    sim.set_block(HEARTH, "fire")

    sim.run(100)  # Too soon for any to starve.
    assert census(sim, *row)["fire"] < 17
    sim.run(900)
    assert name_at(sim, HEARTH) == "fire"


def test_lava_sets_fire_to_wood_near_it(sim):
    sim.set_block((0, GROUND, 0), "lava")
    sim.fill((-1, FEET + 1, -1), (1, FEET + 1, 1), "oak_planks")
    hurry(sim)

    sim.run_until(lambda: census(sim, (-1, FEET, -1), (1, FEET, 1))["fire"], 30)


def test_fire_lights_tnt(sim):
    sim.set_block((0, GROUND, 0), "netherrack")
    sim.set_block((1, FEET, 0), "tnt")
    sim.set_block(HEARTH, "fire")

    sim.run_until(lambda: of_kind(sim, "tnt"))
    assert name_at(sim, (1, FEET, 0)) != "tnt"
