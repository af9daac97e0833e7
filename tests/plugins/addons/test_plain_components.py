"""Bodies, looks and belongings, from a pack's JSON."""

import pytest

from tests.entity.goals.animals import hit
from tests.entity.support import GROUND, at, build, dropped, enclose, journey, of_category, reloaded
from tests.plugins.addons.support import adds, define, pack_mob, summon
from wildrock.entity import Category, Drop, Effect, EffectType, Slot
from wildrock.entity.behaviours.orb import OrbBehaviour
from wildrock.plugins.addons.runtime import fire_event
from wildrock.world import ItemStack


def test_only_a_thing_with_physics_falls(sim):
    stone, cloud = pack_mob(sim, up=2), pack_mob(sim, {"physics": None}, 3, up=2, id="test:cloud")

    sim.run(30)

    assert (stone.position.y, cloud.position.y) == (GROUND, GROUND + 2)


def test_only_a_pushable_thing_is_jostled(sim):
    post = pack_mob(sim, {"pushable_by_entity": None}, id="test:post")
    mob = pack_mob(sim, x=0.2)

    sim.run(20)

    assert post.position == at(0, 0)
    assert mob.distance_to(post) > 0.5


def test_health_and_speed_may_be_drawn_and_then_are_its_own(sim):
    health = {"value": {"range_min": 10, "range_max": 30}}
    kind = define(sim, {"health": health, "movement": {"value": [0.1, 0.3]}})
    mobs = [summon(sim, kind) for _ in range(8)]
    first = mobs[0].max_health, mobs[0].speed

    again = reloaded(sim, mobs[0])

    assert len({mob.max_health for mob in mobs}) > 3
    assert len({mob.speed for mob in mobs}) == 8
    assert (again.max_health, again.speed) == first


def test_it_may_begin_short_of_its_full_health(sim):
    mob = pack_mob(sim, {"health": {"value": 5, "max": 50}})

    assert (mob.health, mob.max_health) == (5, 50)


def test_a_bite_varies_and_poisons_all_but_the_immune(sim):
    bite = {"damage": [2, 6], "effect_name": "poison", "effect_duration": 5}
    biter = pack_mob(sim, {"attack": bite})
    victims = [summon(sim, biter.identifier) for _ in range(8)]
    immune = pack_mob(sim, {"mob_effect_immunity": {"mob_effects": "poison"}}, id="test:immune")

    for victim in (*victims, immune):
        biter.attack(victim)

    assert len(left := {victim.health for victim in victims}) > 1
    assert left <= set(range(14, 19))
    assert victims[0].active_effects() == [Effect(EffectType.POISON, 100)]
    assert immune.active_effects() == []


def test_a_group_can_give_gills_and_make_it_stand_firm(sim):
    changed = {
        "minecraft:breathable": {"breathes_water": True},
        "minecraft:knockback_resistance": {"value": 100},
    }
    kind = define(sim, {"breathable": {}}, groups={"g": changed}, events={"change": adds("g")})
    enclose(sim, (-2, -2), (2, 2), "stone", 4)
    build(sim, (-1, 0, -1), (1, 3, 1), "water")
    lungs, gills = summon(sim, kind, -1), summon(sim, kind, 1)
    fire_event(gills, "change")

    sim.run(30)
    lungs.strike(gills, 1)

    assert lungs.air < gills.air == 300
    assert gills.velocity.x == 0


def test_a_flier_goes_over_a_wall_that_stops_a_walker(sim):
    enclose(sim, (-2, -2), (2, 2), "stone", 3)
    walker = pack_mob(sim)
    flier = pack_mob(sim, {"navigation.walk": None, "navigation.fly": {}}, id="test:flier")

    for mob in (walker, flier):
        journey(sim, mob, at(6, 0))

    assert walker.position.x < 2
    assert flier.position.x > 5


def test_its_gear_is_worn_and_its_loot_and_experience_drop(sim):
    components = {
        "equipment": {
            "table": "gear",
            "slot_drop_chance": {"slot": "slot.armor.head", "drop_chance": 1},
        },
        "loot": {"table": "loot"},
        "experience_reward": {"on_death": "query.last_hit_by_player ? 7 : 0"},
    }
    mob = pack_mob(sim, components, loot={"gear": Drop("iron_helmet"), "loot": Drop("bone")})
    assert mob.equipment[Slot.HEAD].name == "minecraft:iron_helmet"

    hit(mob, sim.join("Alex").player.actor, 100)

    assert dropped(sim) == [("bone", 1), ("iron_helmet", 1)]
    orbs = [e for e in of_category(sim, Category.OTHER) if isinstance(e.behaviour, OrbBehaviour)]
    assert sum(orb.looks.value for orb in orbs) == 7


def test_it_despawns_by_distance_or_by_filter_unless_it_is_persistent(sim):
    sim.join("Alex")
    far = {"despawn": {"despawn_from_distance": {"max_distance": 20, "min_distance": 10}}}
    dry = {"despawn": {"filters": {"test": "in_water", "value": False}}}
    kinds = [
        define(sim, far, id="test:wanderer"),
        define(sim, dry, id="test:fish"),
        define(sim, far | {"persistent": {}}, id="test:keeper"),
    ]
    mobs = [sim.entities.spawn(kind, at(30, 0), persistent=False) for kind in kinds]

    sim.run(45)

    assert [mob.removed for mob in mobs] == [True, True, False]


def test_a_name_tag_can_fire_an_event_or_be_refused(sim):
    actions = {"name_actions": {"name_filter": "Rex", "on_named": {"event": "named"}}}
    rex = pack_mob(sim, {"nameable": actions}, groups={"g": {}}, events={"named": adds("g")})
    stray = pack_mob(sim, {"nameable": {"allow_name_tag_renaming": False}}, 1, id="test:stray")
    unnameable = pack_mob(sim, x=-1, id="test:post")
    bot = sim.join("Alex")
    bot.player.inventory.held = ItemStack("name_tag").with_custom_name("Rex")

    for mob in (unnameable, stray, rex):
        bot.interact(mob)
        sim.run()

    assert (rex.name, rex.states, stray.name, unnameable.name) == ("Rex", ("g",), "", "")


def test_a_boss_has_a_bar_and_a_homebody_a_home(sim):
    mob = pack_mob(sim, {"boss": {"hud_range": 20}, "home": {"restriction_radius": 4}}, 5)
    sim.run(5)
    mob.teleport(at(20, 0))

    mob = reloaded(sim, mob)

    assert (mob.boss_bar.title, mob.boss_bar.hud_range) == ("Mob", 20)
    assert (mob.home, mob.home_radius) == (pytest.approx(at(5, 0)), 4)


def test_a_transient_thing_is_left_out_of_saves(sim):
    pack_mob(sim, {"transient": {}})

    assert sim.entities.save_snapshot() == []
