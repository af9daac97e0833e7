"""Mobs that appear by themselves."""

import logging
from dataclasses import replace

import pytest

from tests.entity.support import GROUND, at, build, of_category, still
from wildrock.entity import Category, EntitySpawn, MobBehaviour
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.entity.mobs.wild import BAT, COD
from wildrock.entity.spawning.rule import Population, SpawnRule
from wildrock.entity.spawning.spawner import QUOTAS
from wildrock.server.testing import Simulation
from wildrock.world.rules import Difficulty, GameMode

NOON = 6000
MONSTERS = QUOTAS[Population.MONSTER]


def world(*, hour=None, seed=0, **settings):
    """A flat plain, simulated for 48 blocks around a player whom nothing attacks."""
    settings = {"tick_distance": 3, "view_distance": 3, "gamemode": GameMode.CREATIVE} | settings
    sim = Simulation(seed=seed, pinned_radius=None, mob_spawning=True, **settings)
    sim.game.rules.do_mob_spawning = sim.game.rules.do_daylight_cycle = False
    sim.game.level.time = sim.game.level.time if hour is None else hour
    sim.join(at=at(8, 8))
    return sim


def watch(sim, ticks):
    """Switch spawning on. Returns each newcomer, and where it appeared."""
    seen = []
    sim.game.events.subscribe(EntitySpawn, lambda e: seen.append((e.entity, e.entity.position)))
    sim.game.rules.do_mob_spawning = True
    sim.run(ticks)
    return seen


def monsters(seen):
    return [where for mob, where in seen if mob.category is Category.MONSTER]


def add(sim, *rules, like=COW):
    kind = still(like, id="test:guest", spawn_rules=rules)
    sim.entities.registry.register_mob(kind)
    return kind


def guests(seen):
    return [(mob, where) for mob, where in seen if mob.identifier == "test:guest"]


def test_night_brings_monsters_up_to_the_cap_and_none_near_the_player():
    sim = world()
    seen = watch(sim, 100)

    assert len(monsters(seen)) == MONSTERS.surface
    assert all(where.distance_to(at(8, 8)) >= 24 and where.y == GROUND for _, where in seen)
    assert not any(mob.persistent for mob, _ in seen)


def test_day_brings_herds_on_grass_and_no_monsters():
    sim = world(hour=NOON, tick_distance=5, view_distance=5)
    seen = watch(sim, 60)

    assert monsters(seen) == []
    assert len(seen) >= 6


def test_no_monster_spawns_in_a_lit_area():
    sim = world()
    for x in range(8, 72, 8):
        for z in range(-48, 72, 8):
            sim.game.set_block(at(x, z), "torch")
    sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())  # So no cap is reached.
    places = monsters(watch(sim, 400))

    assert len(places) > 50
    assert max(where.x for where in places) < 0
    assert {sim.game.block_light(where) for where in places} == {0}


def test_a_dark_room_breeds_monsters_by_day_until_it_is_lit():
    sim = world(hour=NOON)
    build(sim, (34, -1, -10), (50, 3, 26), "stone")
    build(sim, (35, 0, -9), (49, 2, 25), "air")
    sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())
    places = monsters(watch(sim, 400))
    assert places
    assert all(35 < where.x < 50 and where.y == GROUND for where in places)

    for z in (-3, 8, 19):
        sim.set_block(at(42, z), "glowstone")
    assert monsters(watch(sim, 400)) == []


def test_peaceful_removes_monsters_and_brings_no_more():
    sim = world()
    assert monsters(watch(sim, 40))

    sim.command("difficulty peaceful")

    assert of_category(sim, Category.MONSTER) == []
    assert monsters(watch(sim, 60)) == []


def test_the_game_rule_and_the_setting_each_stop_it():
    sim = world()
    sim.command("gamerule domobspawning false")
    switched_off = Simulation(pinned_radius=None)
    switched_off.join()

    for each in (sim, switched_off):
        each.run(60)
        assert each.entities.snapshot() == []


def test_one_players_farm_does_not_empty_anothers_night():
    sim = world()
    for _ in range(2 * (MONSTERS.surface + MONSTERS.underground)):
        sim.spawn(still(ZOMBIE), at(12, 12))
    sim.join("Alex", at=at(1000, 0))

    places = monsters(watch(sim, 150))

    assert len(places) == MONSTERS.surface
    assert all(where.x > 900 for where in places)


def test_animals_stay_bounded_however_often_the_land_is_visited():
    sim = world(hour=NOON)
    watch(sim, 0)
    for x in (400, 8) * 8:
        sim.game.players[0].teleport(at(x, 8))
        sim.run(40)

    # With no cap, eight visits would leave about 160.
    assert 8 <= len(of_category(sim, Category.ANIMAL)) <= 50


def test_land_is_stocked_once_and_a_restart_does_not_forget_it(tmp_path, monkeypatch):
    monkeypatch.setattr("wildrock.entity.spawning.spawner.ATTEMPTS_PER_TICK", 0)
    sim = world(hour=NOON, folder=tmp_path)
    herds = watch(sim, 60)
    assert herds
    for animal, _ in herds:
        animal.remove()
    sim.close()

    sim = world(hour=NOON, folder=tmp_path)
    assert not watch(sim, 60)
    sim.game.players[0].teleport(at(-400, 8))
    assert watch(sim, 80)
    sim.close()


def test_bats_spawn_in_a_cave_and_fish_in_a_pool():
    sim = world(hour=NOON, difficulty=Difficulty.PEACEFUL)
    build(sim, (34, -1, -16), (55, 3, 31), "stone")
    build(sim, (35, 0, -15), (54, 2, 30), "air")
    build(sim, (-36, -2, -8), (-18, -1, 24), "water")
    plains = {"biomes": (), "height": (-64, 0), "max_distance": 64}
    add(sim, replace(COD.spawn_rules[0], **plains), like=COD)
    seen = watch(sim, 0)

    sim.run_until(lambda: {BAT.id, "test:guest"} <= {mob.identifier for mob, _ in seen}, 9000)

    assert {sim.game.get_block(where).name for _, where in guests(seen)} == {"minecraft:water"}
    assert {sim.game.sky_light(where) for mob, where in seen if mob.type is BAT} == {0}


@pytest.mark.parametrize(
    "changes",
    [
        {"biomes": ("desert", "plains !animal")},
        {"on_blocks": ("sand",)},
        {"height": (0, 64)},
        {"light": (8, 15)},
        {"difficulty": (Difficulty.HARD, Difficulty.HARD)},
        {"surface": False, "underground": True},
        {"underwater": True},
        {"min_distance": 100},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_each_condition_of_a_rule_can_keep_a_mob_away(changes):
    sim = world(difficulty=Difficulty.PEACEFUL)
    rule = SpawnRule(population=Population.MONSTER, biomes=("desert", "plains !frozen"))
    add(sim, replace(rule, **changes))
    assert guests(watch(sim, 20)) == []

    sim.entities.registry.register_mob(still(COW, id="test:other", spawn_rules=(rule,)))
    assert "test:other" in {mob.identifier for mob, _ in watch(sim, 20)}


def test_a_herd_comes_together_in_its_states_and_keeps_to_its_density():
    sim = world(difficulty=Difficulty.PEACEFUL)
    rule = SpawnRule(population=Population.MONSTER, herd=(3, 3), density_limit=3, states=("baby",))
    add(sim, replace(rule, min_distance=0))

    herd = guests(watch(sim, 40))

    assert [mob.is_baby for mob, _ in herd] == [True] * 3
    assert all(where.distance_to(herd[0][1]) < 6 for _, where in herd)


def test_a_plugins_mob_that_cannot_be_born_is_reported_once(caplog):
    class Stillborn(MobBehaviour):
        def _embody(self, *_):
            raise RuntimeError("no body")

    sim = world(difficulty=Difficulty.PEACEFUL)
    kind = still(COW, id="test:guest", spawn_rules=(SpawnRule(population=Population.MONSTER),))
    sim.entities.registry.register_mob(kind, behaviour=Stillborn)

    with caplog.at_level(logging.ERROR):
        watch(sim, 40)

    assert [r.message for r in caplog.records] == [
        "test:guest failed to spawn, and will not be tried again"
    ]
    caplog.clear()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"herd": (3, 2)}, "herd is"),
        ({"light": (0, 16)}, "light is"),
        ({"weight": 0}, "weight above 0"),
        ({"biomes": "plains"}, "tuple of names"),
        ({"surface": False}, "never apply"),
        ({"density_limit": 0}, "density_limit"),
        ({"states": ("furious",)}, "no state 'furious'"),
    ],
)
def test_a_bad_rule_is_refused_with_the_reason(changes, complaint):
    with pytest.raises((ValueError, TypeError), match=complaint):
        replace(COW, spawn_rules=(SpawnRule(**changes),))
