from dataclasses import replace

import pytest
from nbtlib import Byte, Long

from tests.entity.goals.animals import (
    acted,
    babies,
    hit,
    hold,
    offer,
    pet,
    set_biome,
    settled,
    shows,
)
from tests.entity.support import GROUND, WALKER, at, build, enclose, record, reloaded, still
from tests.server.containers.support import stock
from wildrock.entity import Animation
from wildrock.entity.components.coats import COLOURS
from wildrock.entity.events import EntityTame
from wildrock.entity.mobs import CAT, CHICKEN, COW, OCELOT, RABBIT, SHEEP, WOLF
from wildrock.entity.saves.mob_record import OUR_KEY
from wildrock.protocol.packets import Interact, InteractAction, MetadataKey, SetActorData
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, GameMode, ItemStack


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=at(0, 0))


def win_over(sim, bot, mob, food):
    """Returns how many it took."""
    for tries in range(1, 50):
        mob.teleport(bot.player.position + (0, 0, 2))
        assert offer(sim, bot, food, mob) == 1
        if "wild" not in mob.states:
            return tries
    raise AssertionError("it stays wild")


def sit(sim, owner, mob):
    offer(sim, owner, None, mob)
    sim.run_until(lambda: shows(mob, "SITTING"), 10)


@pytest.mark.parametrize(("kind", "food", "health"), [(WOLF, "bone", 40), (CAT, "cod", 20)])
def test_a_new_pet_sits_until_its_owner_says_and_then_follows(sim, alex, kind, food, health):
    mob = sim.spawn(settled(kind), at(0, 2))
    tries = win_over(sim, alex, mob, food)
    sim.run(10)
    assert acted(alex, mob, Animation.TAMING_FAILED) == tries - 1
    assert acted(alex, mob, Animation.TAMING_SUCCEEDED) == 1
    assert (mob.owner, mob.health, COLOURS[mob.looks.colour]) == (alex.player, health, "red")

    seat = mob.position
    offer(sim, sim.join("Kim", at=at(2, 2)), None, mob)
    alex.walk_to(at(0, -14))
    assert shows(mob, "SITTING")
    assert mob.distance_to(seat) < 0.5

    alex.walk_to(at(0, 0))
    offer(sim, alex, None, mob)
    sim.run()
    assert not shows(mob, "SITTING")
    alex.walk_to(seat + (0, 0, -11))
    trail = []
    sim.run_until(lambda: trail.append(mob.position) or mob.distance_to(alex.player) <= 2)
    assert max(map(lambda a, b: a.distance_to(b), trail, trail[1:])) < 1


@pytest.mark.parametrize("kind", [CAT, OCELOT], ids=["cat", "ocelot"])
def test_fish_wins_a_kitten_over_first_and_then_makes_it_grow(sim, alex, kind):
    kitten = sim.spawn(settled(kind), at(0, 2), "baby")
    win_over(sim, alex, kitten, "cod")
    assert kitten.is_baby

    assert offer(sim, alex, "cod", *[kitten] * 10) == 10
    sim.run(2)
    assert not kitten.is_baby


def test_a_touch_screen_is_offered_each_thing_that_can_be_done(sim, alex):
    def button(mob, item):
        hold(alex, item)
        sim.run()
        alex.send(Interact(InteractAction.MOUSE_OVER, mob.runtime_id))
        sim.run(5)
        sent = (dict(packet.metadata) for packet in alex.received(SetActorData))
        texts = [
            data[MetadataKey.INTERACT_TEXT] for data in sent if MetadataKey.INTERACT_TEXT in data
        ]
        return texts[-1].removeprefix("action.interact.")

    wild, tame = sim.spawn(settled(WOLF), at(-1, 2)), pet(sim, WOLF, alex, 1, 2)
    items = ("bone", "beef", "blue_dye", "wolf_spawn_egg")
    assert [button(wild, item) for item in items] == ["tame", "", "", "spawn_egg_baby"]
    assert [button(tame, item) for item in items] == ["sit", "feed", "dye", "spawn_egg_baby"]
    sit(sim, alex, tame)
    assert button(tame, None) == "stand"


def test_a_plugin_may_forbid_taming(sim, alex):
    asked = record(sim, EntityTame)
    sim.game.events.subscribe(EntityTame, lambda event: event.cancel())
    wolf = sim.spawn(settled(WOLF), at(0, 2))
    offer(sim, alex, "bone", *[wolf] * 30)

    assert 2 <= len(asked) <= 20
    assert (wolf.owner, wolf.states) == (None, ("wild",))


def test_a_pet_left_behind_teleports_but_only_to_safe_ground(sim, alex):
    wolf = pet(sim, WOLF, alex, 4, 0)
    enclose(sim, (3, -1), (5, 1), "glass")
    alex.player.game_mode = GameMode.CREATIVE
    alex.player.teleport(at(0, 0, 20))
    sim.run(80)
    assert wolf.distance_to(at(4, 0)) < 1

    alex.player.teleport(at(-20, 0))
    sim.run_until(lambda: wolf.distance_to(alex.player) < 4, 80)
    assert wolf.position.y == pytest.approx(GROUND, abs=0.1)


def test_a_wolf_breaks_off_a_fight_to_keep_up(sim, alex):
    wolf, foe = pet(sim, WOLF, alex, 2, 0), sim.spawn(replace(WALKER, health=1000), at(5, 0))
    hit(foe, alex.player)
    sim.run_until(lambda: foe.health < 999)

    alex.player.teleport(at(-25, 0))
    sim.run_until(lambda: wolf.distance_to(alex.player) < 4, 200)
    assert wolf.target is None


@pytest.mark.parametrize("sitting", [False, True])
def test_a_wolf_kills_its_owners_attacker_even_if_told_to_sit(sim, alex, sitting):
    wolf, foe = pet(sim, WOLF, alex, 2, 0), sim.spawn(replace(WALKER, health=32), at(-4, 0))
    if sitting:
        sit(sim, alex, wolf)
    sim.run(30)
    assert wolf.target is None

    hit(alex.player, foe)
    sim.run_until(lambda: foe.dead, 1000)
    sim.run(30)

    assert foe.attacker is wolf
    assert shows(wolf, "SITTING") == sitting


def test_wolves_join_their_owners_fight_unless_told_to_sit(sim, alex):
    keen, sitter = pet(sim, WOLF, alex, 2, 0), pet(sim, WOLF, alex, -2, 0)
    sit(sim, alex, sitter)
    cow = sim.spawn(still(COW), at(0, 2))
    alex.attack(cow)
    sim.run_until(lambda: cow.dead)
    assert (keen.last_victim, sitter.last_victim) == (cow, None)


def test_a_wolf_never_turns_on_its_owner_their_pets_or_a_creeper(sim, alex):
    wolf, cat = pet(sim, WOLF, alex, 2, 0), pet(sim, CAT, alex, -2, 0)
    creeper = sim.spawn(replace(WALKER, families=("creeper",)), at(0, 3))
    blows = [(wolf, alex.player), (cat, alex.player), (wolf, cat), (creeper, alex.player)]
    for victim, attacker in blows:
        hit(victim, attacker)
        for _ in range(50):
            sim.run()
            assert wolf.target is None

    kim = sim.join("Kim", at=at(4, 0))
    hit(wolf, kim.player)
    sim.run_until(lambda: kim.player.health < 20)


def test_a_blow_angers_the_pack_but_no_pet_and_they_calm_down(sim, alex):
    kim = sim.join("Kim", at=at(8, 8))
    enclose(sim, (-1, -1), (1, 1), "oak_fence", height=1)
    pack = [sim.spawn(replace(settled(WOLF), attack_damage=0), at(x, 3)) for x in (-3, 0, 3)]
    kims = pet(sim, WOLF, kim, 4, 5)
    hit(pack[1], alex.player)
    sim.run(10)

    assert [(wolf.target, shows(wolf, "ANGRY")) for wolf in pack] == [(alex.player, True)] * 3
    assert kims.target is None
    assert offer(sim, alex, "bone", pack[1]) == 0
    sim.run(510)
    assert [(wolf.target, shows(wolf, "ANGRY")) for wolf in pack] == [(None, False)] * 3


def test_a_wild_wolf_leaps_at_sheep_and_a_tame_one_leaves_them_be(sim):
    tame = sim.spawn(settled(WOLF), at(0, 3), "tamed")
    wild = sim.spawn(settled(WOLF), at(0, -6))
    sheep = sim.spawn(replace(settled(SHEEP), health=1000), at(0, 0))

    sim.run_until(lambda: wild.position.y > GROUND + 0.6, 4000)
    assert wild.target is sheep
    sim.run_until(lambda: sheep.health < 1000)
    assert tame.last_victim is tame.target is None


def test_a_wild_wolf_begs_for_bones_and_a_tame_one_for_meat_too(sim, alex):
    wolves = [sim.spawn(settled(WOLF), at(3, 3)), pet(sim, WOLF, alex, -3, 3)]
    for item, begging in (("bone", [1, 1]), ("beef", [0, 1]), ("wheat", [0, 0])):
        hold(alex, item)
        sim.run(20)
        assert [shows(wolf, "INTERESTED") for wolf in wolves] == begging


def test_meat_heals_a_wolf_before_it_breeds_and_the_pup_is_the_owners(sim, alex):
    wolves = [pet(sim, WOLF, alex, x, 2) for x in (-1, 1)]
    for wolf, dye in zip(wolves, ("blue_dye", "white_dye"), strict=True):
        assert offer(sim, sim.join(dye, at=at(0, 4)), dye, wolf) == 0
        assert offer(sim, alex, dye, wolf) == 1
    wolves[0].health = 30
    offer(sim, alex, "cooked_beef", *wolves)
    assert (wolves[0].health, [shows(wolf, "IN_LOVE") for wolf in wolves]) == (40, [False, True])

    offer(sim, alex, "cooked_beef", wolves[0])
    sim.run_until(lambda: babies(sim))

    (pup,) = babies(sim)
    assert (pup.owner, pup.health, COLOURS[pup.looks.colour]) == (alex.player, 40, "light_blue")
    assert offer(sim, alex, "beef", pup, sim.spawn(WOLF, at(0, -2))) == 1
    assert not shows(pup, "SITTING")


@pytest.mark.parametrize(
    ("biome", "coat"), [("taiga", 0), ("cold_taiga", 1), ("mega_taiga", 2), ("forest", 8)]
)
def test_a_wolfs_coat_suits_the_biome(sim, biome, coat):
    set_biome(sim, biome)
    assert sim.spawn(WOLF, at(0, 0)).looks.variant == coat


def test_an_ocelot_flees_creeps_up_for_fish_and_learns_to_trust(sim, alex):
    ocelot = sim.spawn(settled(OCELOT), at(0, 4))
    sim.run_until(lambda: ocelot.distance_to(alex.player) > 10, 400)
    hold(alex, "salmon")
    sim.run_until(lambda: ocelot.distance_to(alex.player) < 3, 1000)

    alex.walk_to(at(1, 0))
    sim.run_until(lambda: not shows(ocelot, "TEMPTED"), 5)

    win_over(sim, alex, ocelot, "salmon")
    ocelot = reloaded(sim, ocelot)
    sim.run(60)
    assert (ocelot.owner, shows(ocelot, "TRUSTING")) == (None, True)
    assert "AvoidMobType" not in [type(handle.goal).__name__ for handle in ocelot.goals]
    ocelot.teleport(at(1, 2))
    assert offer(sim, alex, "cod", ocelot) == 1
    assert shows(ocelot, "IN_LOVE")


@pytest.mark.parametrize(("hunter", "prey"), [(OCELOT, CHICKEN), (CAT, RABBIT)])
def test_a_wild_cat_creeps_up_on_its_prey_and_then_rushes_it(sim, hunter, prey):
    cat, victim = sim.spawn(settled(hunter), at(0, 0)), sim.spawn(still(prey), at(7, 0))
    sim.run_until(lambda: shows(cat, "SNEAKING"), 3000)
    creep = sim.run_until(lambda: cat.distance_to(victim) < 4)
    rush = sim.run_until(lambda: victim.health < victim.max_health)
    sim.run_until(lambda: victim.dead)
    sim.run(5)

    assert creep > 30
    assert rush < 30
    assert (shows(cat, "SNEAKING"), shows(cat, "SPRINTING")) == (False, False)


@pytest.mark.parametrize(("block", "height"), [("chest", 0.95), ("lit_furnace", 1), ("bed", 0.56)])
def test_a_tame_cat_sits_on_furniture_until_that_is_gone(sim, block, height):
    cat = sim.spawn(settled(CAT), at(0, 0), "tamed")
    sim.set_block(at(2, 2), "furnace")
    sim.set_block(at(-2, 0), "chest")
    build(sim, (-2, 1, 0), (-2, 1, 0), "stone")
    sim.set_block(at(5, 0), block)
    if block == "lit_furnace":
        stock(sim, BlockPos(5, GROUND, 0), "furnace", ItemStack("beef", 64), ItemStack("coal", 8))
    if block == "bed":
        sim.set_block(at(5, 1), sim.game.block_state("bed", head_piece_bit=True))

    sim.run_until(lambda: shows(cat, "SITTING"), 6000)
    sim.run(60)
    assert shows(cat, "SITTING")
    assert cat.position == pytest.approx(at(5, 0, height), abs=0.6)
    assert cat.position.y == pytest.approx(GROUND + height, abs=0.01)

    sim.set_block(at(5, 0), "air")
    sim.run_until(lambda: not shows(cat, "SITTING"), 25)


def test_a_hurt_pet_gets_up(sim, alex):
    cat = pet(sim, CAT, alex, 0, 2)
    sit(sim, alex, cat)
    hit(cat, sim.spawn(WALKER, at(3, 3)))
    sim.run(120)
    assert not shows(cat, "SITTING")


def test_a_pet_is_as_it_was_left_after_a_restart_and_knows_its_owner(tmp_path):
    sim = Simulation(folder=tmp_path)
    alex = sim.join("Alex", at=at(0, 0))
    pup = sim.spawn(WOLF, at(0, 2), "baby")
    win_over(sim, alex, pup, "bone")
    offer(sim, alex, "lime_dye", pup)
    pup.name = "Rex"
    sim.run(10)
    before = (pup.name, pup.looks, pup.health, pup.states)
    sim.close()

    sim = Simulation(folder=tmp_path)
    kim = sim.join("Kim", at=at(2, 2))
    (pup,) = babies(sim)
    offer(sim, kim, None, pup)
    sim.run(10)
    assert (pup.name, pup.looks, pup.health, pup.states) == before
    assert (shows(pup, "SITTING"), pup.owner) == (True, None)

    alex = sim.join("Alex")
    offer(sim, alex, None, pup)
    alex.player.teleport(at(20, 0))
    sim.run_until(lambda: pup.distance_to(alex.player) < 4, 100)
    sim.close()


def test_a_wolf_that_the_game_saved_is_still_tame_and_sitting(sim, alex):
    def as_the_game_has_it(saved):
        del saved[OUR_KEY]
        owner = Long(alex.player.unique_id)
        saved.update(IsTamed=Byte(1), Sitting=Byte(1), Color=Byte(3), OwnerNew=owner)

    wolf = reloaded(sim, sim.spawn(WOLF, at(0, 2)), as_the_game_has_it)
    sim.run_until(lambda: shows(wolf, "SITTING"), 10)
    assert (wolf.owner, wolf.states, wolf.looks.colour) == (alex.player, ("tamed",), 3)


def test_an_onlooker_is_told_whose_a_pet_is_when_its_owner_comes_back(sim, alex):
    kim, wolf = sim.join("Kim", at=at(2, 2)), pet(sim, WOLF, alex, 0, 2)
    alex.leave()
    alex = sim.join("Alex")

    news = (each for each in kim.received(SetActorData) if each.runtime_id == wolf.runtime_id)
    owners = [dict(each.metadata)[MetadataKey.OWNER] for each in news]
    assert owners[-1:] == [alex.player.runtime_id]
