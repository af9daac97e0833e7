from collections import Counter
from itertools import product

from tests.server.support import name_at
from wildrock.server.testing import Simulation
from wildrock.world import Face, ItemStack

GROUND, FEET = -61, -60
NOON = 6000


def small_world(**options):
    """Nine chunks, with x and z from -16 to 31, at noon."""
    sim = Simulation(seed=7, pinned_radius=1, view_distance=2, tick_distance=1, **options)
    sim.game.level.time = NOON
    sim.game.rules.do_daylight_cycle = False
    return sim


def property_at(sim, pos, key):
    return sim.game.get_block(pos).properties.get(key)


def put(sim, pos, name, **properties):
    sim.set_block(pos, sim.game.tables.blocks.state(name, **properties))


def census(sim, corner, opposite):
    spans = (range(low, high + 1) for low, high in zip(corner, opposite, strict=True))
    return Counter(name_at(sim, pos) for pos in product(*spans))


def settle(sim, max_ticks=600):
    return sim.run_until(lambda: not sim.game.block_updates.pending, max_ticks)


def hurry(sim, speed=4096):
    """At 4096, each block has about one random tick in every tick."""
    sim.game.rules.random_tick_speed = speed


def use(sim, bot, item, pos, face=Face.UP):
    """Returns what is left in the hand."""
    bot.player.inventory.held = ItemStack(item) if isinstance(item, str) else item
    sim.run(5)
    bot.click_block(pos, face)
    sim.run()
    return bot.player.inventory.held
