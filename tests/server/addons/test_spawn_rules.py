"""A pack's spawn rules, at work on a flat plain at midnight."""

from collections import Counter

import pytest

from tests.server.addons.packs import MOTH, behaviour_files, entity, write
from wildrock.entity.spawning.sites import Surveyor
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos
from wildrock.world.rules import Difficulty

PLAIN = {"spawns_on_surface": {}, "distance_filter": {"min": 0}}


def load(sim, folder, *conditions, identifier=MOTH):
    body = {
        "description": {"identifier": identifier, "population_control": "monster"},
        "conditions": [{f"minecraft:{k}": v for k, v in each.items()} for each in conditions],
    }
    files = {
        "spawn_rules/a.json": {"minecraft:spawn_rules": body},
        "entities/b.json": entity("a:b"),
    }
    write(folder / "behavior_packs/moth", behaviour_files() | files)
    return sim.game.addons.load(folder, folder / "world")


@pytest.fixture(scope="module")
def plain():
    sim = Simulation(pinned_radius=1, view_distance=2)
    sim.join()
    sim.fill((8, -62, 8), (8, -60, 8), "minecraft:lava")
    sim.fill((-8, -62, 8), (-8, -61, 8), "minecraft:water")
    sim.game.frozen = True
    return sim


def spawns(sim, x=4, z=4):
    kind = sim.entities.registry.require(MOTH).type
    surveyor = Surveyor(sim.game, sim.game.world)
    site = surveyor.beneath(BlockPos(x, -58, z), 8, open_water=True)
    return any(
        surveyor.allows(site, kind, rule) and surveyor.has_room(site, kind, rule)
        for rule in kind.spawn_rules
    )


def tag(value, operator="=="):
    return {"test": "has_biome_tag", "operator": operator, "value": value}


@pytest.mark.parametrize(
    ("component", "met", "unmet"),
    [
        ("biome_filter", {"any_of": [tag("desert"), tag("plains")]}, [tag("plains", "!=")]),
        ("biome_filter", {"test": "is_snow_covered", "value": False}, {"test": "is_snow_covered"}),
        ("brightness_filter", {"min": 9}, {"max": 3}),
        ("difficulty_filter", {"max": "Normal"}, {"min": "hard"}),
        ("height_filter", {"min": "-60", "max": 0}, {"min": 0}),
        ("distance_filter", {"min": 2, "max": 9}, {}),
        ("density_limit", {"surface": 2}, {"surface": 0}),
        ("weight", {"default": 5}, {"default": 0}),
        ("spawns_on_block_filter", "minecraft:grass", [{"name": "minecraft:sand"}]),
        ("spawns_on_block_prevented_filter", ["sand"], "minecraft:grass_block"),
        ("spawns_above_block_filter", {"blocks": "dirt", "distance": 2}, {"blocks": "dirt"}),
        ("world_age_filter", {"max": 600}, {"min": 600}),
        ("player_in_village_filter", None, {"distance": 48}),
    ],
)
def test_each_component_decides(plain, tmp_path, component, met, unmet):
    for value, expected in ((met, True), (unmet, False)):
        report = load(plain, tmp_path, PLAIN | {component: value})
        assert (report.errors, report.entities[-1].unsupported) == ([], ())
        assert spawns(plain) is expected


def test_water_and_lava(plain, tmp_path):
    for liquid, x in (("spawns_lava", 8), ("spawns_underwater", -8)):
        small = entity(components={"minecraft:collision_box": {"width": 0.5, "height": 0.5}})
        load(plain, tmp_path, {liquid: {}, "distance_filter": {"min": 0}})
        write(tmp_path / "behavior_packs/moth", {"entities/moth.json": small})
        plain.game.addons.reload()
        assert [at for at in (8, 0, -8) if spawns(plain, at, 8)] == [x]


def test_what_cannot_be_asked_is_reported_and_spawns_nothing(plain, tmp_path):
    report = load(
        plain,
        tmp_path,
        PLAIN | {"mob_event_filter": {"event": "minecraft:wandering_trader_event"}},
        PLAIN | {"biome_filter": {"none_of": {"test": "in_water"}}},
        PLAIN | {"herd": {"min_size": "few"}},
    )

    missing = ("filter.in_water", "spawn_rules.conditions", "spawn_rules.mob_event_filter")
    assert report.entities[-1].unsupported == missing
    assert "spawn_rules/a.json: condition 3: spawn_rules.herd.min_size" in report.errors[0]
    assert not spawns(plain)


def test_a_herd_comes_with_its_events_and_companions_and_then_a_pause(tmp_path):
    sim = Simulation(
        pinned_radius=2, view_distance=2, mob_spawning=True, difficulty=Difficulty.PEACEFUL
    )
    herd = {"min_size": 4, "max_size": 4, "event": "dusk:gild", "event_skip_count": 2}
    others = [{"weight": 1}, {"weight": 0, "entity_type": "a:b", "min_guaranteed": 1}]
    more = {"herd": herd, "permute_type": others, "delay_filter": {"min": 600}, "is_persistent": {}}
    load(sim, tmp_path, PLAIN | more)
    sim.join()

    sim.run(150)

    ours = [each for each in sim.entities.snapshot() if each.identifier in (MOTH, "a:b")]
    kinds = Counter(each.looks.properties.get("dusk:colour", each.identifier) for each in ours)
    assert kinds == {"a:b": 1, "grey": 1, "gold": 2}
    assert all(each.persistent for each in ours)
