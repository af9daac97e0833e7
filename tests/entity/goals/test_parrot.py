"""The parrot."""

from tests.entity.goals.animals import hit, offer, pet, shows
from tests.entity.support import GROUND, at, build, dropped, still
from wildrock.entity.mobs import PARROT


def test_a_wild_parrot_flies_from_place_to_place_and_lands_between(sim):
    parrot = sim.spawn(PARROT, at(0, 0, up=12))
    sim.run_until(lambda: parrot.on_ground)
    landed = parrot.position
    sim.run_until(lambda: parrot.on_ground and parrot.distance_to(landed) > 3, 3000)
    assert parrot.health == 6


def test_an_idle_parrot_does_not_come_down_on_water_or_lava(sim):
    for x, liquid in ((0, "water"), (8, "lava")):
        build(sim, (x - 1, -1, -1), (x + 1, -1, 1), liquid)
        parrot = sim.spawn(still(PARROT, states={}), at(x, 0, up=6))
        sim.run(100)
        assert GROUND < parrot.position.y < GROUND + 1
        assert parrot.health == 6


def test_seeds_tame_a_parrot_which_sits_until_told_and_then_follows(sim):
    alex = sim.join("Alex", at=at(0, 0))
    parrot = sim.spawn(PARROT, at(2, 0))
    for _ in range(30):
        if parrot.owner is None:
            parrot.teleport(at(2, 0, up=1))
            assert offer(sim, alex, "melon_seeds", parrot) == 1
    sim.run_until(lambda: shows(parrot, "SITTING"), 60)

    offer(sim, alex, None, parrot)
    alex.player.teleport(at(-7, 0))
    sim.run_until(lambda: parrot.distance_to(alex.player) < 2, 100)


def test_a_cookie_kills_even_a_pet(sim):
    alex = sim.join("Alex", at=at(0, 0))
    parrot = pet(sim, PARROT, alex, 2, 0)
    assert offer(sim, alex, "cookie", parrot) == 1
    sim.run_until(lambda: parrot.dead, 1000)


def test_parrots_come_in_five_colours_and_drop_feathers(sim):
    parrots = [sim.spawn(PARROT, at(x, 0)) for x in range(40)]
    assert {parrot.looks.variant for parrot in parrots} == set(range(5))
    hit(parrots[0], parrots[1], 6)
    assert dropped(sim) in ([("feather", 1)], [("feather", 2)])
