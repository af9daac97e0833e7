from collections import Counter
from dataclasses import replace

import pytest

from tests.entity.goals.animals import acted, babies, hit, hold, offer, set_biome, settled, shows
from tests.entity.support import WALKER, at, build, dropped, enclose, record, reloaded, still
from wildrock.entity import Animation, EntitySpawn
from wildrock.entity.components import Ageable
from wildrock.entity.components.breeding import Breedable, give_birth
from wildrock.entity.components.coats import CLIMATE, COLOURS
from wildrock.entity.components.produce import EggLayer
from wildrock.entity.events import EntityBreed
from wildrock.entity.goals.grazing import EatBlock
from wildrock.entity.mobs import CAT, CHICKEN, COW, OCELOT, PIG, RABBIT, SHEEP, WOLF
from wildrock.entity.reference.parts import parts_of
from wildrock.world import GameMode

FOODS = [(COW, "wheat"), (PIG, "potato"), (SHEEP, "wheat"), (CHICKEN, "melon_seeds")]
FOODS += [(RABBIT, "dandelion")]
HUNGRY_SHEEP = replace(SHEEP, goals=((6, EatBlock(ends_state="sheared", interval=10)),))


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=at(0, 0))


def pair(sim, kind=COW):
    return [sim.spawn(settled(kind), at(x, 2)) for x in (-2, 2)]


def test_every_food_is_an_item(sim):
    fields = ("items", "breed_items", "feed_items", "tame_items", "trust_items")
    kinds = (COW, PIG, SHEEP, CHICKEN, RABBIT, WOLF, CAT, OCELOT)
    parts = [part for kind in kinds for part in parts_of(kind)]
    foods = {item for part in parts for name in fields for item in getattr(part, name, ())}
    assert len(foods) > 20
    assert {food for food in foods if f"minecraft:{food}" not in sim.game.tables.items} == set()


@pytest.mark.parametrize(("kind", "food"), FOODS, ids=lambda each: getattr(each, "id", each))
def test_food_lures_two_animals_in_and_gives_them_a_baby(sim, alex, kind, food):
    hold(alex, food)
    parents = [sim.spawn(settled(kind), at(x, 7)) for x in (-2, 2)]
    sim.run_until(lambda: all(each.distance_to(alex.player) < 3.5 for each in parents))
    alex.player.game_mode = GameMode.CREATIVE  # Or rabbits would bolt when the food is gone.

    offer(sim, alex, food, *parents)
    assert all(shows(each, "IN_LOVE") for each in parents)
    assert sim.run_until(lambda: babies(sim), 300) >= 55

    (young,) = babies(sim)
    assert young.identifier == kind.id
    assert set(young.parent_ids) == {each.unique_id for each in parents}
    assert young.dimensions.height < parents[0].dimensions.height
    assert not any(shows(each, "IN_LOVE") for each in parents)


def test_a_cow_follows_wheat_only_and_sulks_once_it_is_put_away(sim, alex):
    cow = sim.spawn(settled(COW), at(0, 8))
    hold(alex, "carrot")
    sim.run(60)
    assert cow.distance_to(at(0, 8)) < 0.1

    hold(alex, "wheat")
    sim.run(20)
    alex.walk_to(at(0, -3))
    sim.run_until(lambda: cow.distance_to(alex.player) < 3)
    hold(alex, None)
    sim.run_until(lambda: not shows(cow, "TEMPTED"), 12)
    hold(alex, "wheat")

    assert 95 <= sim.run_until(lambda: shows(cow, "TEMPTED")) <= 110


def test_breeding_gives_experience_and_needs_five_minutes_of_rest(sim, alex):
    cows = pair(sim)
    spawns = record(sim, EntitySpawn)
    assert offer(sim, alex, "wheat", *cows, *cows) == 2
    assert acted(alex, cows[0], Animation.LOVE_HEARTS)
    sim.run_until(lambda: babies(sim))
    orbs = [e for e in sim.entities.snapshot() if e.identifier == "minecraft:xp_orb"]
    assert 1 <= sum(orb.looks.value for orb in orbs) <= 7

    cows = [reloaded(sim, cow) for cow in cows]
    sim.entities.now += 5900
    assert offer(sim, alex, "wheat", *cows) == 0
    sim.run(100)
    for cow in cows:
        cow.teleport(at(0, 2))
    assert offer(sim, alex, "wheat", *cows) == 2
    assert len(spawns) == 1


def test_love_outlasts_a_restart_but_not_half_a_minute_alone(sim, alex):
    cow, sheep = sim.spawn(settled(COW), at(0, 2)), sim.spawn(settled(SHEEP), at(2, 0))
    offer(sim, alex, "wheat", cow, sheep)
    sim.run(200)
    cow = reloaded(sim, cow)

    assert 390 <= sim.run_until(lambda: not shows(cow, "IN_LOVE")) <= 400
    assert babies(sim) == []


def test_lovers_that_cannot_meet_have_no_baby(sim):
    cows = [sim.spawn(settled(COW), at(x, 0)) for x in (0, 7)]
    enclose(sim, (-1, -1), (1, 1), "glass")
    enclose(sim, (6, -1), (8, 1), "glass")
    for cow in cows:
        cow.get(Breedable).fall_in_love(cow)
    sim.run(200)
    assert babies(sim) == []


def test_a_plugin_may_forbid_a_birth(sim, alex):
    asked = record(sim, EntityBreed)
    sim.game.events.subscribe(EntityBreed, lambda event: event.cancel())
    cows = pair(sim)
    offer(sim, alex, "wheat", *cows)
    sim.run(200)

    assert (len(asked), babies(sim)) == (1, [])
    assert offer(sim, alex, "wheat", *cows) == 2


def test_a_calf_follows_its_mother_past_a_nearer_cow_until_she_is_gone(sim):
    mother, father = (sim.spawn(still(COW), at(x, 0)) for x in (0, -4))
    sim.entities.registry.register_mob(settled(COW), replace=True)
    calf = reloaded(sim, give_birth(mother, father))
    mother.teleport(at(12, 0))
    sim.run_until(lambda: calf.distance_to(mother) <= 3)

    father.teleport(at(12, 6))
    mother.remove()
    sim.run_until(lambda: calf.distance_to(father) <= 3)


def test_a_calf_gives_no_milk_and_feeding_makes_it_grow_up_sooner(sim, alex):
    calf = sim.spawn(still(COW), at(0, 2), "baby")
    assert offer(sim, alex, "bucket", calf) == 0
    assert offer(sim, alex, "wheat", *[calf] * 9) == 9
    assert calf.is_baby
    assert not shows(calf, "IN_LOVE")

    assert calf.get(Ageable).ticks_left(calf) < 2400
    offer(sim, alex, "wheat", calf)
    sim.run(2)

    assert not calf.is_baby
    assert offer(sim, alex, "bucket", calf) == 1


@pytest.mark.parametrize(
    ("parents", "lambs"),
    [(("red", "yellow"), {"orange"}), (("lime", "black"), {"lime", "black"})],
)
def test_a_lamb_is_its_parents_dyes_mixed_or_else_like_one_of_them(sim, alex, parents, lambs):
    flock = pair(sim, SHEEP)
    for sheep, colour in zip(flock, parents, strict=True):
        offer(sim, alex, f"{colour}_dye", sheep)
    assert {COLOURS[give_birth(*flock).looks.colour] for _ in range(20)} == lambs


@pytest.mark.parametrize(
    ("biome", "climate", "fleece", "rabbits"),
    [
        ("plains", "temperate", "white", {0, 2, 5}),
        ("desert", "warm", "brown", {4}),
        ("ice_plains", "cold", "black", {1, 3}),
    ],
)
def test_coats_suit_the_biome(sim, biome, climate, fleece, rabbits):
    set_biome(sim, biome)
    farmyard = [sim.spawn(kind, at(0, 0)) for kind in (COW, PIG, CHICKEN)]
    assert {mob.looks.properties[CLIMATE] for mob in farmyard} == {climate}
    flock = Counter(sim.spawn(SHEEP, at(0, 0)).looks.colour for _ in range(30))
    assert COLOURS[flock.most_common(1)[0][0]] == fleece
    assert {sim.spawn(RABBIT, at(0, 0)).looks.variant for _ in range(30)} <= rabbits

    set_biome(sim, "savanna" if climate == "cold" else "taiga")
    assert give_birth(farmyard[0], farmyard[0]).looks.properties[CLIMATE] == climate


@pytest.mark.parametrize(("griefing", "left"), [(True, "dirt"), (False, "grass_block")])
def test_a_shorn_sheep_grazes_its_wool_back(sim, alex, griefing, left):
    sim.game.rules.mob_griefing = griefing
    sim.set_block(at(0, 2, -1), "stone")
    sheep = sim.spawn(HUNGRY_SHEEP, at(0, 2))
    offer(sim, alex, "shears", sheep)
    sim.run(100)
    assert shows(sheep, "SHEARED")
    assert offer(sim, alex, "blue_dye", sheep) == 0

    sim.set_block(at(0, 2, -1), "grass_block")
    assert sim.run_until(lambda: not shows(sheep, "SHEARED")) >= 36

    assert acted(alex, sheep, Animation.EAT_GRASS) == 1
    assert sim.game.get_block(at(0, 2, -1)).name == f"minecraft:{left}"


def test_a_lamb_soon_eats_the_plant_that_it_stands_in_and_grows_by_it(sim, alex):
    sim.set_block(at(0, 2), "short_grass")
    lamb = sim.spawn(still(SHEEP), at(0, 2), "baby")
    offer(sim, alex, "shears", lamb)

    ticks = sim.run_until(lambda: sim.game.get_block(at(0, 2)).is_air, 2000)

    assert (sim.game.get_block(at(0, 2, -1)).name, dropped(sim)) == ("minecraft:grass_block", [])
    assert lamb.get(Ageable).ticks_left(lamb) <= 24_000 - 1200 - ticks


def test_a_hen_lays_her_own_kind_of_egg_on_time_across_a_restart(sim):
    set_biome(sim, "desert")
    hen, chick = sim.spawn(still(CHICKEN), at(0, 0)), sim.spawn(CHICKEN, at(5, 5), "baby")
    wait = hen.get(EggLayer).ticks_left(hen)
    assert 6000 <= wait <= 12_000
    sim.entities.now += wait - 20
    hen = reloaded(sim, hen)

    assert sim.run_until(lambda: dropped(sim)) == 20
    assert dropped(sim) == [("brown_egg", 1)]
    assert hen.get(EggLayer).ticks_left(hen) >= 6000
    assert chick.get(EggLayer) is None


def test_blue_eggs_hatch_chicks_of_the_cold_breed(sim, alex):
    alex.pitch = 30
    for _ in range(200):
        hold(alex, "blue_egg")
        alex.click_air()
        sim.run()
        if babies(sim):
            break
    assert {(chick.identifier, chick.looks.properties[CLIMATE]) for chick in babies(sim)} == {
        (CHICKEN.id, "cold")
    }


def test_its_own_spawn_egg_gives_an_animal_a_baby_like_itself(sim, alex):
    sheep = sim.spawn(still(SHEEP), at(0, 2))
    offer(sim, alex, "cyan_dye", sheep)
    assert offer(sim, alex, "cow_spawn_egg", sheep) == 0
    forbidding = sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())
    assert offer(sim, alex, "sheep_spawn_egg", sheep) == 0
    sim.game.events.unsubscribe(forbidding)

    assert offer(sim, alex, "sheep_spawn_egg", sheep) == 1
    (lamb,) = babies(sim)
    assert (COLOURS[lamb.looks.colour], lamb.parent_ids) == ("cyan", (sheep.unique_id,))


def test_a_rabbit_bolts_from_a_player_unless_they_are_creative(sim, alex):
    alex.player.game_mode = GameMode.CREATIVE
    rabbit = sim.spawn(settled(RABBIT), at(0, 3))
    sim.run(60)
    assert rabbit.distance_to(at(0, 3)) < 0.1

    alex.player.game_mode = GameMode.SURVIVAL
    sim.run_until(lambda: rabbit.distance_to(alex.player) > 8, 200)


def test_a_rabbit_fears_a_monster_only_once_it_sees_it(sim):
    build(sim, (-3, 0, 1), (3, 2, 1), "stone")
    rabbit, zombie = sim.spawn(settled(RABBIT), at(0, 2)), sim.spawn(WALKER, at(0, 0))
    sim.run(60)
    assert rabbit.distance_to(at(0, 2)) < 0.1

    build(sim, (-3, 0, 1), (3, 2, 1), "air")
    sim.run_until(lambda: rabbit.distance_to(zombie) > 4, 200)
    sim.run(60)
    assert rabbit.distance_to(zombie) < 12


def test_a_blow_matters_more_than_food(sim, alex):
    hold(alex, "wheat")
    cow = sim.spawn(settled(COW), at(0, 2))
    sim.run_until(lambda: shows(cow, "TEMPTED"))
    hit(cow, alex.player)
    sim.run_until(lambda: not shows(cow, "TEMPTED") and cow.distance_to(at(0, 2)) > 2, 100)
