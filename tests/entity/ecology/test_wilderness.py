"""What a player finds in a world where nothing was summoned, and in one that was imported."""

from collections import Counter
from dataclasses import replace

import pytest
from nbtlib import Byte

from tests.entity.support import at, build, reloaded
from wildrock.entity import Mob
from wildrock.entity.ecology.needs import Needs, is_kept
from wildrock.entity.ecology.profile_values import ProfileError
from wildrock.entity.mobs import COD, PARROT, SHEEP, WOLF
from wildrock.entity.saves import mob_record, saving
from wildrock.server.testing import Simulation
from wildrock.world.rules import Difficulty


def newcomer(seed, **settings):
    settings |= {"difficulty": Difficulty.PEACEFUL, "mob_spawning": True, "pinned_radius": None}
    sim = Simulation(seed=seed, level_type="default", **settings)
    sim.game.level.time = 6000
    sim.join()
    sim.run(60)
    return Counter(each.identifier for each in sim.entities.snapshot() if isinstance(each, Mob))


def spawn_rules(sim, kind):
    return sim.entities.registry.require(kind.id).type.spawn_rules


def test_new_worlds_have_flocks_and_herds_that_are_worth_a_hunt():
    found = Counter()
    for seed in (1, 2, 3):
        found |= newcomer(seed, ecology=True)

    assert found[PARROT.id] >= 6
    assert found[SHEEP.id] >= 6
    assert found[WOLF.id] or found["minecraft:fox"]


def test_with_ecology_off_parrots_keep_to_jungles():
    found = newcomer(1)
    assert found
    assert PARROT.id not in found


def test_a_profile_sets_the_size_of_a_school_and_where_it_swims():
    sim = Simulation(ecology=True, pinned_radius=0)
    sim.set_profile("cod", spawning={"herd": [12, 14], "more_biomes": ["swampland"]})

    rules = spawn_rules(sim, COD)
    assert [rule.biomes for rule in rules] == [("ocean !warm",), ("swampland",)]
    assert {(rule.herd, rule.underwater) for rule in rules} == {((12, 14), True)}


@pytest.mark.parametrize("herd", [[5], [5, 4], [0, 3], [1, 2, 3]])
def test_a_herd_that_is_not_a_least_and_a_most_is_refused(herd):
    with pytest.raises(ProfileError, match=r"spawning.*expected"):
        Simulation(ecology=True, pinned_radius=0).set_profile("cow", spawning={"herd": herd})


def test_a_mob_that_a_plugin_keeps_from_spawning_stays_away():
    sim = Simulation(ecology=True, pinned_radius=0)
    sim.entities.registry.register_mob(replace(PARROT, spawn_rules=()), replace=True)
    assert not spawn_rules(sim, PARROT)


def test_a_flock_turns_back_before_the_edge_of_the_simulated_land():
    sim = Simulation(seed=1, ecology=True, pinned_radius=None, tick_distance=3, view_distance=3)
    sim.set_profile("parrot", flocking={"rest_time": 0})
    alex = sim.join(at=at(8, 8)).player
    flock = [sim.spawn(PARROT, at(x, z)) for x in (4, 6, 8) for z in (4, 6, 8)]
    distances = []
    for _ in range(40):
        sim.run(30)
        distances += (bird.distance_to(alex) for bird in flock)

    assert max(distances) > 25
    assert sum(distances) / len(distances) < 30


def imported(sim, place, *, persistent):
    def as_the_game_saves_it(record):
        del record[mob_record.OUR_KEY], record[saving.OUR_KEY]
        record["Persistent"] = Byte(persistent)

    return reloaded(sim, sim.spawn(SHEEP, place), as_the_game_saves_it)


def test_wolves_spare_an_imported_flock_that_a_player_had_fed_though_no_fence_holds_it():
    sim = Simulation(seed=1, ecology=True, pinned_radius=2)
    sim.set_profile("wolf", hunting={"scarce_at": 0, "meal": 0, "rest": 20})
    build(sim, (-12, 0, -12), (12, 2, 12), "glass")
    build(sim, (-11, 0, -11), (11, 2, 11), "air")
    farmed = [reloaded(sim, imported(sim, at(2, z), persistent=True)) for z in range(3)]
    wild = imported(sim, at(8, 0), persistent=False)
    wolf = sim.spawn(WOLF, at(0, 0))
    wolf.get(Needs).set_satiety(wolf, 20)

    sim.run_until(lambda: not wild.alive, 1500)
    assert not any(sim.run() or wolf.target in farmed for _ in range(300))
    assert all(map(is_kept, farmed))
    assert not is_kept(reloaded(sim, sim.spawn(SHEEP, at(0, 0))))
