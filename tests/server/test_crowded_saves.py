"""A save of many entities is prepared over many ticks, and is still of one moment."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import pytest

from tests.server.support import items_on_the_ground
from wildrock.entity import Component, Mob, Slot
from wildrock.entity.components import EggLayer, Leashable, Pocket, Trader
from wildrock.entity.mobs import COW
from wildrock.entity.saves.drafts import DRAFTS_PER_TICK, Drafts, _readers
from wildrock.entity.saves.saving import SaveData
from wildrock.server.residency import UNLOADED_PER_TICK
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack
from wildrock.world.loader import ACTORS_PER_TICK

HERE = (0.5, -60, 0.5)
DIAMOND = ItemStack("diamond")
CROWD = 3 * DRAFTS_PER_TICK


@dataclass
class Purse(Component):
    coins: int = 5

    def save_state(self, mob):
        return {"coins": self.coins}

    def load_state(self, mob, state):
        self.coins = state["coins"]


@pytest.fixture
def start(tmp_path):
    """Each call but the first follows a crash."""
    sims = []

    def start(**options):
        if sims:
            sims[-1].crash()
        options = {"view_distance": 2, "tick_distance": 1} | options
        sims.append(Simulation(folder=tmp_path, **options))
        return sims[-1]

    yield start
    sims[-1].crash()


def add_crowd(sim, count=CROWD, spacing=2):
    for number in range(count):
        x, z = divmod(number, 20)
        at = (8 + spacing * x, -60, spacing * (z - 10))
        sim.entities.drop_item(ItemStack("wooden_sword"), at, velocity=(0, 0, 0))


def save_while(sim, act):
    """It acts after everything has been drafted. Returns how many ticks the save took."""
    outcomes = []
    sim.game.saver.request(outcomes.append)
    sim.game.hooks.before_save.append(act)
    ticks = sim.run_until(lambda: outcomes)
    assert outcomes == [None]
    return ticks


def only(sim, identifier):
    (found,) = (each for each in sim.entities.snapshot() if each.identifier == identifier)
    return found


def test_no_tick_copies_the_whole_crowd_and_all_of_it_is_saved(start, monkeypatch):
    sim, copies, copy = start(), Counter(), SaveData.of
    add_crowd(sim)
    monkeypatch.setattr(SaveData, "of", lambda e: copies.update([sim.game.ticks]) or copy(e))

    save_while(sim, lambda: None)

    assert sum(copies.values()) == CROWD
    assert max(copies.values()) <= DRAFTS_PER_TICK
    assert start().entities.count(sim.entities.snapshot()[0].category) == CROWD


def test_what_changes_hands_at_the_last_moment_is_neither_lost_nor_doubled(start):
    sim = start()
    steve = sim.join().player
    zombie = sim.spawn("zombie", (-20, -60, -20))
    zombie.equipment[Slot.HAND] = DIAMOND
    (taken,) = sim.entities.drop_item(DIAMOND, (-9, -60, 9))
    (heap,) = sim.entities.drop_item(DIAMOND.with_count(5), (-9, -60, -9))
    add_crowd(sim)

    def trade():
        zombie.equipment[Slot.HAND] = None
        taken.remove()
        heap.behaviour.add_count(-2)
        steve.inventory.add(DIAMOND.with_count(3))
        sim.entities.drop_item(DIAMOND, (-15, -60, 0))

    assert save_while(sim, trade) > 3

    sim = start()
    held = sim.join().player.inventory.count(DIAMOND.name)
    lying = items_on_the_ground(sim)["diamond"]
    assert (held, lying, only(sim, "minecraft:zombie").equipment[Slot.HAND]) == (3, 4, None)


def test_drafts_come_out_as_a_copy_made_at_the_moment_would():
    sim = Simulation()
    steve = sim.join().player
    kind = replace(COW, id="zoo:mule", components=(Pocket(), Leashable()))
    sheep, hen, pig, doomed = (sim.spawn(n, HERE) for n in ("sheep", "chicken", "pig", "cow"))
    packed, led = sim.spawn(kind, HERE), sim.spawn(kind, HERE)
    villager = sim.spawn("villager_v2", HERE, "librarian")
    miser = sim.spawn(replace(COW, id="zoo:miser", components=(Purse(),)), HERE)
    add_crowd(sim, DRAFTS_PER_TICK)
    drafts = Drafts(sim.entities)
    for _ in drafts.prepare(sim.game.world.leeway):
        sim.run()

    hen.get(EggLayer).set_timer(hen, 0)
    sim.run()
    sheep.enter("sheared")
    pig.name = "Napoleon"
    packed.get(Pocket).swap(packed, DIAMOND)
    led.get(Leashable).load_game_fields(led, {"LeasherID": steve.unique_id})
    villager.get(Trader).record_sale(villager, 0)
    miser.get(Purse).coins = 0
    sword = sim.entities.snapshot()[20]
    sword.teleport((1, -50, 1))
    sword.health, sword.fire_ticks = 1, 40

    sim.entities.snapshot()[30].kill()
    doomed.kill()

    expected = [data.to_nbt() for data in sim.entities.save_snapshot()]
    saved = sorted(drafts.finish(), key=lambda data: data.unique_id)
    assert [data.to_nbt() for data in saved] == expected


def test_every_built_in_mob_but_the_wither_can_be_drafted():
    sim = Simulation(ecology=True)
    mobs = [sim.spawn(name, HERE) for name in sim.entities.registry.names() if name != "item"]
    parts = {
        type(part)
        for mob in mobs
        if isinstance(mob, Mob)
        for part in (mob.behaviour, *mob._components)
    }
    assert [kind.__name__ for kind in parts if _readers(kind) is None] == ["WitherBehaviour"]


def test_a_save_that_is_asked_for_during_another_holds_what_came_before_it(start):
    sim = start()
    (apple,) = sim.entities.drop_item(ItemStack("apple"), HERE)
    add_crowd(sim)
    sim.game.saver.request(lambda error: None)
    sim.run()
    apple.behaviour.pickup_delay = 5000  # It is not at stake.
    replies = sim.command("save")
    sim.run_until(lambda: replies)

    assert replies == ["Saved."]
    assert max(each.behaviour.pickup_delay for each in start().entities.snapshot()) == 5000


def test_stopping_answers_a_save_that_is_being_prepared(start):
    sim, outcomes = start(), []
    add_crowd(sim)
    sim.game.saver.request(outcomes.append)
    sim.run()
    sim.close()
    sim.game.finish_awaited()

    assert outcomes == [None]
    assert len(start().entities.snapshot()) == CROWD


def test_a_save_falls_between_two_fills_and_never_within_one(start):
    sim, outcomes = start(), []
    for block in ("stone", "dirt"):
        sim.game.commands.run_console(f"fill 0 -60 0 15 -37 15 {block}", lambda reply: None)
    sim.game.saver.request(outcomes.append)
    sim.run_until(lambda: outcomes)
    sim.run(5)
    corners = ((0, -60, 0), (15, -37, 15))
    assert {sim.game.get_block(pos).name for pos in corners} == {"minecraft:dirt"}

    assert {block.name for block in map(start().game.get_block, corners)} == {"minecraft:stone"}


def test_a_crowd_leaves_and_returns_with_its_land_a_share_at_a_time(start):
    sim = start(pinned_radius=None)
    steve = sim.join(at=(1000, -60, 0)).player
    for number in range(CROWD):
        x, z = divmod(number % 9, 3)
        sim.entities.drop_item(ItemStack("wooden_sword"), (984 + 16 * x, -60, 16 * z - 8))
    a_chunkful = CROWD // 9 + 1

    def largest_step(place):
        steve.teleport(place)
        counts = [len(sim.entities.snapshot())]
        for _ in range(30):
            sim.run()
            counts.append(len(sim.entities.snapshot()))
        return counts[-1], max(abs(a - b) for a, b in pairwise(counts))

    left, step = largest_step(HERE)
    assert left == 0
    assert step <= UNLOADED_PER_TICK + a_chunkful
    back, step = largest_step((1000, -60, 0))
    assert back == CROWD
    assert step <= ACTORS_PER_TICK + a_chunkful


def test_walking_to_and_fro_over_a_border_loads_nothing_twice(start):
    sim, loads = start(pinned_radius=None, view_distance=4), Counter()
    steve = sim.join(at=(1000, -60, 0)).player
    sim.game.hooks.chunk_loaded.append(lambda pos: loads.update([pos]))
    for x in (1016, 1000, 1016):
        steve.teleport((x, -60, 0))
        sim.run(25)

    assert set(loads.values()) == {1}
