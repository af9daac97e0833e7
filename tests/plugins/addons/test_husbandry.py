"""Raising, taming, breeding and riding a pack's animals."""

import pytest

from tests.entity.goals.animals import babies, hold, offer
from tests.entity.support import dropped, reloaded
from tests.plugins.addons.support import adds, define, pack_mob, removes, summon
from wildrock.entity import EffectType, Flag
from wildrock.entity.components import Ageable, Rideable, TameMount
from wildrock.entity.components.taming import is_told_to_sit
from wildrock.plugins.addons.runtime import BORN, SPAWNED

COURTS = {"behavior.breed": {"priority": 1}}
AGEABLE = {
    "duration": 10,
    "feed_items": ["wheat", {"item": "hay_block", "growth": 0.5}],
    "pause_growth_items": "dandelion",
    "drop_items": "feather",
    "grow_up": {"event": "grow", "target": "self"},
}
LIFE = {
    "groups": {"young": {"minecraft:is_baby": {}, "minecraft:ageable": AGEABLE}, "marked": {}},
    "events": {BORN: adds("young"), "grow": removes("young"), "mark": adds("marked")},
}


@pytest.fixture
def bot(sim):
    return sim.join("Alex")


def breedable(**fields):
    return {"breedable": {"require_tame": False, "breed_items": "wheat", **fields}, **COURTS}


def courting_pair(sim, bot, kind):
    pair = summon(sim, kind, 1, 1), summon(sim, kind, 2, 1)
    assert offer(sim, bot, "wheat", *pair) == 2
    return pair


def test_a_baby_grows_sooner_when_fed_and_not_while_held_back(sim, bot):
    baby = summon(sim, define(sim, **LIFE), 1, event=BORN)
    offer(sim, bot, "hay_block", baby)
    assert baby.get(Ageable).ticks_left(baby) < 100

    offer(sim, bot, "dandelion", baby)
    baby = reloaded(sim, baby)
    sim.run(110)
    assert baby.is_baby
    offer(sim, bot, "dandelion", baby)

    sim.run_until(lambda: not baby.is_baby, 100)
    assert dropped(sim) == [("feather", 1)]


def test_fed_parents_have_a_baby_that_takes_after_them(sim, bot):
    coat = {"t:coat": {"type": "enum", "values": ["plain", "spotted"]}}
    offspring = {"property_inheritance": {"t:coat": {}}, "combine_parent_colors": True}
    components = breedable(breeds_with={"test:mob": {}}) | {"offspring": offspring, "color": {}}
    pair = courting_pair(sim, bot, define(sim, components, properties=coat, **LIFE))
    red, yellow, orange = 14, 4, 1
    for parent, colour in zip(pair, (red, yellow), strict=True):
        parent.set_looks(variant=3, colour=colour, properties={"t:coat": "spotted"})

    sim.run_until(lambda: babies(sim))

    (looks,) = (baby.looks for baby in babies(sim))
    assert (looks.variant, looks.colour, looks.properties["t:coat"]) == (3, orange, "spotted")
    assert offer(sim, bot, "wheat", *pair) == 0


def test_an_old_file_names_its_baby_and_the_event_for_it(sim, bot):
    define(sim, id="test:tadpole", **LIFE)
    event = {"event": "mark", "target": "baby"}
    pairing = [{"mate_type": "test:mob", "baby_type": "test:tadpole", "breed_event": event}]
    courting_pair(sim, bot, define(sim, breedable(breeds_with=pairing)))

    sim.run_until(lambda: babies(sim))

    assert [(b.identifier, b.states) for b in babies(sim)] == [
        ("test:tadpole", ("young", "marked"))
    ]


def test_breeding_may_make_one_pregnant_instead(sim, bot):
    components = breedable(causes_pregnancy=True, breeds_with={"test:mob": {"event": "mark"}})
    pair = courting_pair(sim, bot, define(sim, components, **LIFE))

    sim.run_until(lambda: any(mob.states for mob in pair))

    (mother,) = (mob for mob in pair if mob.states)
    assert Flag.PREGNANT in reloaded(sim, mother).looks.flags
    assert not babies(sim)


def test_a_tamed_pet_sits_stands_is_healed_and_only_then_falls_in_love(sim, bot):
    cure = {"item": "cookie", "heal_amount": 4, "effects": {"name": "speed", "duration": 9}}
    milk = {"item": "bucket:1", "result_item": "bucket:0"}
    groups = {
        "wild": {"minecraft:tameable": {"tame_items": milk, "tame_event": {"event": "tame"}}},
        "tame": {
            "minecraft:is_tamed": {},
            "minecraft:sittable": {"stand_event": "stood"},
            "minecraft:healable": {"items": [cure]},
        },
        "stood": {},
    }
    events = {SPAWNED: adds("wild"), "tame": removes("wild") | adds("tame"), "stood": adds("stood")}
    pet = pack_mob(sim, breedable(require_tame=True), 1, groups=groups, events=events)
    assert offer(sim, bot, "wheat", pet) == 0

    hold(bot, "milk_bucket")
    bot.interact(pet)
    sim.run()
    assert pet.owner is bot.player.actor
    assert is_told_to_sit(pet)
    assert bot.player.inventory.held.name == "minecraft:bucket"
    offer(sim, bot, None, pet)
    assert pet.states == ("tame", "stood")
    pet.health = 10

    assert offer(sim, bot, "cookie", pet) == offer(sim, bot, "wheat", pet) == 1
    assert (pet.health, pet.effect_level(EffectType.SPEED)) == (14, 1)


def test_a_mount_that_is_tamed_under_its_rider_keeps_them_and_notices_them_leave(sim, bot):
    seat = {"family_types": "player", "seats": {"position": [0, 1.2, 0]}}
    temper = {"min_temper": 100, "tame_event": {"event": "tame"}}
    groups = {
        "wild": {"minecraft:rideable": seat, "minecraft:tamemount": temper},
        "tame": {"minecraft:rideable": seat | {"on_rider_exit_event": "left"}},
        "left": {},
    }
    events = {SPAWNED: adds("wild"), "tame": removes("wild") | adds("tame"), "left": adds("left")}
    mount, rider = pack_mob(sim, None, 1, groups=groups, events=events), bot.player.actor
    assert not mount.get(Rideable).accepts(mount, summon(sim, mount.identifier, 9))
    offer(sim, bot, None, mount)

    mount.get(TameMount).judge(mount, rider)
    assert (mount.states, mount.riders, mount.owner) == (("tame",), [rider], rider)
    rider.dismount()

    sim.run_until(lambda: "left" in mount.states, 5)


def test_only_a_baby_is_asked_whether_to_follow_its_parent(sim):
    kind = define(sim, {"behavior.follow_parent": {"priority": 1}}, **LIFE)
    mother, baby = summon(sim, kind), summon(sim, kind, 6, event=BORN)

    sim.run_until(lambda: baby.distance_to(mother) < 4, 190)

    assert mother._form.goals == ()


def test_a_rider_steers_a_mount_that_takes_ground_controls(sim, bot):
    mount = pack_mob(sim, {"rideable": {}, "input_ground_controlled": {}}, 1)
    offer(sim, bot, None, mount)

    bot.yaw, bot.input = -90, {"move": (0, 1)}

    sim.run_until(lambda: mount.position.x > 6, 40)


def test_a_jockey_comes_with_its_rider(sim):
    define(sim, id="test:rider", **LIFE)
    jockey = {"rideable": {}, "addrider": {"entity_type": "test:rider", "spawn_event": "mark"}}

    (rider,) = pack_mob(sim, jockey).riders

    assert (rider.identifier, rider.states) == ("test:rider", ("marked",))


def test_a_pairing_may_be_in_any_case_and_name_the_babys_first_event(sim, bot):
    define(sim, id="test:tadpole", **LIFE)
    pairing = [{"mate_type": "Test:Mob", "baby_type": f"test:tadpole<{BORN}>"}]
    courting_pair(sim, bot, define(sim, breedable(breeds_with=pairing)))

    sim.run_until(lambda: babies(sim))

    assert [baby.identifier for baby in babies(sim)] == ["test:tadpole"]
