"""Villagers, golems and doors, as a player would see them."""

from dataclasses import replace

import pytest

from tests.entity.support import (
    GROUND,
    WALKER,
    at,
    build,
    dropped,
    enclose,
    record,
    still,
    trail_of,
)
from tests.server.village.support import is_in_house, put_house, put_terrace
from wildrock.entity import Animation, Cause, Damage, EntitySpawn, Flag, Slot
from wildrock.entity.components.ageable import Ageable
from wildrock.entity.components.trading import Trader
from wildrock.entity.goals.doors import BreakDoor
from wildrock.entity.goals.movement import MoveTowardsTarget, RandomStroll
from wildrock.entity.goals.village import MoveThroughVillage
from wildrock.entity.goals.villagers import Interact, MakeLove, OfferFlower, Play
from wildrock.entity.mobs import IRON_GOLEM, SNOW_GOLEM, VILLAGER, ZOMBIE
from wildrock.protocol import packets
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack, Vec3
from wildrock.world.rules import Difficulty
from wildrock.world.tables import load_tables

NOON = 6000
SEED = 0


def by_day(**options):
    sim = Simulation(seed=SEED, **options)
    sim.game.level.time = NOON
    return sim


def by_night():
    return Simulation(seed=SEED)


def eager(mob_type, *kinds):
    """The same mob, but with no wait before these goals."""

    def hurried(entries):
        return [(n, replace(g, interval=10) if isinstance(g, kinds) else g) for n, g in entries]

    states = {name: replace(s, goals=hurried(s.goals)) for name, s in mob_type.states.items()}
    return replace(mob_type, goals=hurried(mob_type.goals), states=states)


def length_of(trail):
    return sum(map(Vec3.distance_to, trail, trail[1:]))


def faces(mob, other):
    return abs((mob.head_yaw - (other.position - mob.position).yaw + 180) % 360 - 180) < 10


def animations(bot, mob):
    events = bot.received(packets.ActorEvent)
    return [int(event.event) for event in events if event.runtime_id == mob.runtime_id]


@pytest.mark.parametrize("reason", ["night", "rain"])
def test_a_villager_goes_indoors_shuts_the_door_and_stays(reason):
    sim = by_night() if reason == "night" else by_day()
    if reason == "rain":
        sim.command("weather rain")
    door = put_house(sim, 0, 6)
    villager = sim.spawn(eager(VILLAGER, RandomStroll), at(3, -5))

    sim.run_until(lambda: sim.game.is_door_open(door), 3000)
    sim.run_until(lambda: is_in_house(villager, door) and not sim.game.is_door_open(door), 2000)
    sim.run(300)
    sim.game.set_door_open(door, True)

    assert all(sim.run() or is_in_house(villager, door) for _ in range(600))
    sim.command("weather clear")
    sim.game.level.time = NOON
    sim.run_until(lambda: villager.position.z < door.z, 3000)


def test_a_door_is_shut_a_second_after_passing_but_never_on_anybody():
    sim = by_day()
    door = put_house(sim, 0, 3)
    villager = sim.spawn(replace(VILLAGER, goals=VILLAGER.goals[:5]), at(0, 0))
    villager.navigator.move_to(at(0, 6), 0.6)
    sim.run_until(lambda: villager.position.z > door.z + 0.5)
    assert 20 <= sim.run_until(lambda: not sim.game.is_door_open(door)) <= 30

    villager.navigator.move_to(at(0, 0), 0.6)
    sim.run_until(lambda: villager.position.z < door.z - 1)
    loiterer = sim.spawn(still(VILLAGER), door.bottom_centre)
    sim.run(150)
    assert sim.game.is_door_open(door)
    loiterer.remove()
    sim.run_until(lambda: not sim.game.is_door_open(door), 10)


def siege(difficulty=Difficulty.HARD, **house):
    sim = by_night()
    sim.game.level.difficulty = difficulty
    door = put_house(sim, 0, 3, **house)
    bot = sim.join(at=at(0, 6))
    navigation = replace(WALKER.navigation, can_break_doors=True)
    zombie = sim.spawn(replace(WALKER, goals=((1, BreakDoor()),), navigation=navigation), at(0, 0))
    zombie.navigator.follow(bot.player)
    return sim, door, bot, zombie


def cracks(bot):
    return [e.event.name for e in bot.received(packets.LevelEvent) if "CRACKING" in e.event.name]


def test_a_zombie_takes_twelve_noisy_seconds_to_break_a_door():
    sim, door, bot, zombie = siege()
    sim.run_until(lambda: zombie.goals.running)
    assert sim.run_until(lambda: sim.game.get_block(door).is_air) == 240
    sim.run_until(lambda: is_in_house(zombie, door))
    sounds = [each.sound for each in bot.received(packets.PlaySound) if "wood" in each.sound]
    assert sounds == ["mob.zombie.wood"] * 12 + ["mob.zombie.woodbreak"]
    assert cracks(bot) == ["START_BLOCK_CRACKING"] * 2 + ["STOP_BLOCK_CRACKING"] * 2


@pytest.mark.parametrize("saviour", ["normal", "mobgriefing", "iron", "death"])
def test_a_door_survives(saviour):
    sim, door, bot, zombie = siege(
        Difficulty.NORMAL if saviour == "normal" else Difficulty.HARD,
        door="iron_door" if saviour == "iron" else "wooden_door",
    )
    sim.game.rules.mob_griefing = saviour != "mobgriefing"
    sim.run(150)
    if saviour == "death":
        zombie.kill()
    sim.run(300)
    assert sim.game.get_block(door).name.endswith("door")
    assert cracks(bot)[-1:] == (["STOP_BLOCK_CRACKING"] if saviour == "death" else [])


def test_a_golem_goes_from_door_to_door_at_night_if_anybody_lives_there():
    sim = by_night()
    doors = [put_house(sim, x, 3) for x in (-9, 0, 9)]
    patrol = [entry for entry in IRON_GOLEM.goals if isinstance(entry[1], MoveThroughVillage)]
    golem = sim.spawn(replace(IRON_GOLEM, goals=patrol), at(-9, -6))
    assert length_of(trail_of(sim, golem, 400)) < 0.1

    sim.spawn(still(VILLAGER), at(0, 5))
    for door in doors:
        sim.run_until(lambda door=door: golem.distance_to(door.bottom_centre) < 5, 1500)


def test_a_villager_runs_from_a_zombie():
    sim = by_day()
    villager, zombie = sim.spawn(VILLAGER, at(0, 0)), sim.spawn(still(ZOMBIE), at(3, 0))
    sim.run_until(lambda: villager.distance_to(zombie) > 8, 150)


def test_a_villager_stands_and_watches_a_customer():
    sim = by_day()
    bot = sim.join(at=at(0, 0))
    villager = sim.spawn(eager(VILLAGER, RandomStroll), at(0, 5), "mason")
    bot.interact(villager)
    sim.run(20)
    bot.walk_to(at(4, 5))
    assert length_of(trail_of(sim, villager, 200)) < 0.1
    assert faces(villager, bot.player)

    bot.player.screen.close()
    assert length_of(trail_of(sim, villager, 300)) > 1


def test_a_villager_stops_for_a_player_who_comes_close():
    sim = by_day()
    bot = sim.join(at=at(6, 1))
    greet = next(replace(g, interval=3) for _, g in VILLAGER.goals if isinstance(g, Interact))
    villager = sim.spawn(replace(VILLAGER, goals=((1, greet), (2, FarStroll()))), at(0, 0))
    sim.run_until(lambda: villager.distance_to(bot.player) < 3)
    sim.run(15)
    assert length_of(trail_of(sim, villager, 20)) < 0.1
    assert faces(villager, bot.player)


class FarStroll(RandomStroll):
    def __post_init__(self):
        self.interval, self.speed_multiplier = 0, 0.6

    def find_spot(self, mob):
        return at(20, 0)


@pytest.mark.parametrize(("doors", "children"), [(8, 0), (9, 1)])
def test_villagers_breed_until_the_village_is_full(doors, children):
    sim = by_day()
    put_terrace(sim, doors)
    enclose(sim, (-1, -1), (6, 6), "stone")
    fond = eager(VILLAGER, MakeLove)
    couple = [sim.spawn(fond, at(x, 2)) for x in (1, 4)]
    births = record(sim, EntitySpawn)
    sim.run(900)

    assert len(births) == children
    for tick, birth in births:
        child = birth.entity
        assert tick >= 300
        assert set(child.parent_ids) == {parent.unique_id for parent in couple}
        assert (child.is_baby, child.looks.variant, child.get(Trader)) == (True, 0, None)
        child.get(Ageable).grow(child, 24_000)
        sim.run(2)
        assert child.looks.variant in range(1, 15)


def test_children_play_together():
    sim = by_day()
    lively = replace(eager(VILLAGER, Play), goals=())
    child, _ = (sim.spawn(lively, at(x, 0), "baby") for x in (0, 3))
    loner = sim.spawn(lively, at(-30, -30), "baby")
    sim.spawn(still(VILLAGER), at(-30, -28))
    assert length_of(trail_of(sim, child, 300)) > 15
    assert loner.distance_to(at(-30, -30)) < 0.1


def test_a_child_takes_the_flower_that_a_golem_offers():
    sim = by_day()
    bot = sim.join(at=at(0, -20))
    golem = sim.spawn(eager(IRON_GOLEM, OfferFlower), at(0, 0))
    child = sim.spawn(replace(VILLAGER, goals=()), at(5, 0), "baby")

    sim.run_until(lambda: child.equipment[Slot.HAND], 900)
    sim.run(12)

    assert child.equipment[Slot.HAND] == ItemStack("poppy")
    assert child.distance_to(golem) < 3
    offered = [Animation.START_OFFER_FLOWER.value, Animation.STOP_OFFER_FLOWER.value]
    assert animations(bot, golem)[:2] == offered
    golem.remove()
    sim.run_until(lambda: child.equipment[Slot.HAND] is None, 100)


@pytest.mark.parametrize(("states", "avenged"), [((), True), (("player_created",), False)])
def test_a_golem_avenges_a_villager_on_a_player_unless_players_built_it(states, avenged):
    sim = by_day()
    put_house(sim, 0, 6)
    bot = sim.join(at=at(0, 0))
    villager = sim.spawn(still(VILLAGER), at(0, 2))
    golem = sim.spawn(IRON_GOLEM, at(18, 0), *states)  # Out of earshot: the village tells it.
    blows = record(sim)
    sim.run(3)
    bot.attack(villager)
    sim.run(300)
    assert any(blow.attacker is golem for _, blow in blows) == avenged


def test_a_golem_throws_a_zombie_and_leaves_a_creeper_alone():
    sim = by_night()
    tough = replace(WALKER, health=200)
    creeper = sim.spawn(replace(tough, families=("monster", "creeper")), at(-3, 0))
    zombie, golem = sim.spawn(tough, at(6, 0)), sim.spawn(IRON_GOLEM, at(0, 0))
    blows = record(sim)
    sim.run_until(lambda: blows)
    assert max(place.y for place in trail_of(sim, zombie, 20)) > GROUND + 2.5
    assert 7 <= blows[0][1].amount <= 21

    zombie.remove()
    golem.hurt(Damage(30, Cause.ENTITY_ATTACK, attacker=creeper, knockback_from=creeper.position))
    assert golem.velocity.y <= 0
    sim.run(200)
    assert creeper.health == 200


def test_golems_are_mended_with_iron_and_unmasked_with_shears():
    sim = by_day()
    bot = sim.join(at=at(0, 0))
    iron, snow = sim.spawn(still(IRON_GOLEM), at(3, 0)), sim.spawn(still(SNOW_GOLEM), at(-4, 0))
    iron.health = 80
    for golem, stack in ((iron, ItemStack("iron_ingot", 5)), (snow, ItemStack("shears"))):
        bot.player.inventory.held = stack
        for _ in range(2):
            bot.interact(golem)
            sim.run(3)
        assert golem is snow or bot.player.inventory.held.count == 4
    assert iron.health == 100
    assert Flag.SHEARED in snow.looks.flags
    assert dropped(sim) == [("carved_pumpkin", 1)]


def test_a_snow_golem_pelts_a_monster():
    sim = by_night()
    golem, zombie = sim.spawn(SNOW_GOLEM, at(0, 0)), sim.spawn(WALKER, at(4, 0))
    sim.run_until(lambda: zombie.attacker is golem, 300)
    assert zombie.health == zombie.max_health


@pytest.mark.parametrize("griefing", [True, False])
def test_a_snow_golem_leaves_snow(griefing):
    sim = by_day()
    sim.game.rules.mob_griefing = griefing
    golem = sim.spawn(replace(SNOW_GOLEM, goals=SNOW_GOLEM.goals[:1]), at(0, 0))
    golem.navigator.move_to(at(6, 0))
    sim.run(150)
    path = {sim.game.get_block(at(x, 0)).name for x in range(1, 6)}
    assert path == {"minecraft:snow_layer" if griefing else "minecraft:air"}
    assert golem.health == golem.max_health


def put_biome(sim, monkeypatch, name):
    biomes = load_tables().for_protocol(NEWEST_PROTOCOL).biomes
    number = next(biome.id for biome in biomes if biome.name.endswith(name))
    monkeypatch.setattr(sim.game.world, "biome_at", lambda _: number)


@pytest.mark.parametrize("harm", ["rain", "water", "desert"])
def test_a_snow_golem_melts(harm, monkeypatch):
    sim = by_day()
    if harm == "rain":
        sim.command("weather rain")
    elif harm == "water":
        build(sim, (-1, -1, -1), (1, -1, 1), "water")
    else:
        put_biome(sim, monkeypatch, "desert")
    golem = sim.spawn(still(SNOW_GOLEM), at(0, 0))
    sim.run_until(lambda: golem.dead, 300)


@pytest.mark.parametrize(
    ("biome", "clothes"),
    [("desert", 1), ("savanna", 3), ("ice_plains", 4), ("cold_taiga", 4), ("mega_taiga", 6)],
)
def test_a_villager_dresses_for_the_climate(biome, clothes, monkeypatch):
    sim = by_day(pinned_radius=None)
    put_biome(sim, monkeypatch, biome)
    assert sim.spawn(VILLAGER, at(0, 0)).looks.mark_variant == clothes


def test_a_golem_heads_for_a_foe_beyond_any_path_and_strikes_once_there_is_one():
    sim = by_night()
    golem = sim.spawn(IRON_GOLEM, at(-22, 0))
    foe = sim.spawn(replace(WALKER, families=("bandit",), health=500), at(22, 0))
    blows = record(sim)
    golem.alert(foe)
    sim.run(10)
    assert golem.goals.find(MoveTowardsTarget).running

    sim.run_until(lambda: blows, 1000)
    assert (blows[0][1].attacker, blows[0][1].victim) == (golem, foe)
