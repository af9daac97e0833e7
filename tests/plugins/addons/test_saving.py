"""A pack's mob loses nothing to a restart, even if its pack has changed or gone."""

from dataclasses import replace

from nbtlib import List, String

from tests.entity.support import at, reloaded
from tests.plugins.addons.support import adds, define, entity_json, pack_mob, read, removes, summon
from wildrock.entity import SaveData
from wildrock.entity.components import Ageable
from wildrock.entity.mobs import PIG, WOLF
from wildrock.entity.saves import mob_record
from wildrock.plugins.addons.runtime import BORN, SPAWNED, fire_event

YOUNG = {"minecraft:is_baby": {}, "minecraft:ageable": {"duration": 10, "grow_up": "grow"}}
TAME = {"minecraft:is_tamed": {}, "minecraft:health": {"value": 40}}
DOG = {
    "groups": {
        "young": YOUNG,
        "grown": {},
        "wild": {"minecraft:tameable": {"tame_items": "bone", "tame_event": "tame"}},
        "tame": TAME,
    },
    "events": {
        SPAWNED: adds("grown", "wild"),
        BORN: adds("young", "wild"),
        "grow": removes("young") | adds("grown"),
        "tame": removes("wild") | adds("tame"),
    },
}


def kind_of(sim, components=None, **rest):
    return read(sim, entity_json(components, **rest)).type


def mood(*values):
    return {"t:mood": {"type": "enum", "values": list(values)}}


def test_groups_and_properties_are_saved_as_the_game_saves_them(sim):
    events = {
        SPAWNED: adds("young", "small"),
        "e": removes("small") | {"set_property": {"t:mood": "cross"}},
    }
    groups = {"young": YOUNG, "small": {"minecraft:scale": {"value": 0.5}}}
    scale = {"scale": {"value": 2}}
    mob = pack_mob(sim, scale, groups=groups, events=events, properties=mood("calm", "cross"))
    fire_event(mob, "e")
    sim.run(50)

    record = SaveData.of(mob).to_nbt()
    mob = reloaded(sim, mob)

    assert record["definitions"] == ["+test:mob", "+young", "-small"]
    assert (record["properties"], record["IsBaby"]) == ({"t:mood": "cross"}, 1)
    assert (mob.is_baby, mob.looks.scale, mob.looks.properties) == (True, 1, {"t:mood": "cross"})
    assert mob.get(Ageable).ticks_left(mob) == 150


def test_a_mob_that_the_game_saved_gets_its_groups(sim):
    def as_the_game_wrote(record):
        del record[mob_record.OUR_KEY], record["Attributes"]
        record["definitions"] = List[String](["+test:mob", "+", "-wild", "+grown", "+tame"])

    mob = reloaded(sim, pack_mob(sim, **DOG), as_the_game_wrote)

    assert (mob.max_health, mob._is_in("tamed"), mob.is_baby) == (40, True, False)


def test_renamed_groups_and_values_come_back_with_their_old_names(sim):
    events = {SPAWNED: adds("young", "tame") | {"set_property": {"t:mood": "cross"}}}
    groups = {"young": YOUNG, "tame": TAME}
    mob = pack_mob(sim, groups=groups, events=events, properties=mood("calm", "cross"))
    original = mob.type
    renamed = kind_of(sim, groups={"pup": YOUNG, "pet": TAME}, properties=mood("calm", "angry"))
    sim.run(50)

    mob = reloaded(sim, reloaded(sim, mob, as_type=renamed))
    assert (mob.states, mob.health, mob.looks.properties) == ((), 20, {"t:mood": "calm"})
    mob = reloaded(sim, mob, as_type=original)

    assert (mob.states, mob.health) == (("young", "tame"), 40)
    assert (mob.get(Ageable).ticks_left(mob), mob.looks.properties) == (150, {"t:mood": "cross"})


def test_the_record_of_a_mob_whose_pack_is_gone_is_kept_whole(sim):
    mob = pack_mob(sim, **DOG)
    fire_event(mob, "tame")
    kind, saved = mob.type, SaveData.from_nbt(SaveData.of(mob).to_nbt())
    mob.remove()
    sim.entities.registry._unregister(kind.id)

    (kept,) = sim.entities.restore_from_save([saved])
    sim.entities.registry.register_mob(kind)
    sim.entities.restore_from_save([SaveData.from_nbt(kept.to_nbt())])

    assert sim.entities.by_unique_id(mob.unique_id).states == ("grown", "tame")


def test_a_built_in_pup_stays_young_and_tame_when_a_pack_takes_over_and_after_it_goes(sim):
    pup = sim.spawn(WOLF, at(0, 0), "baby", "tamed")
    pup.owner_id = 77

    pup = reloaded(sim, pup, as_type=kind_of(sim, id=WOLF.id, **DOG))
    assert (pup.states, pup.owner_id) == (("young", "tame"), 77)
    fire_event(pup, "grow")
    wolf = reloaded(sim, pup, as_type=WOLF)

    assert (wolf.is_baby, "tamed" in wolf.states, wolf.owner_id) == (False, True, 77)


def test_one_that_a_pack_tamed_is_tame_without_the_pack(sim):
    dog = summon(sim, define(sim, id=WOLF.id, **DOG))
    fire_event(dog, "tame")

    assert "tamed" in reloaded(sim, dog, as_type=WOLF).states


def test_a_pig_keeps_its_saddle_under_a_pack_that_has_no_saddles(sim):
    pig = reloaded(sim, sim.spawn(PIG, at(0, 0), "saddled"), as_type=kind_of(sim, id=PIG.id))

    assert reloaded(sim, pig, as_type=PIG).states == ("saddled",)


def test_a_plugin_s_change_to_the_type_holds_in_every_group(sim):
    mob = sim.spawn(replace(kind_of(sim, **DOG), speed=0.5), at(0, 0))

    fire_event(mob, "tame")

    assert (mob.speed, mob.max_health) == (0.5, 40)
