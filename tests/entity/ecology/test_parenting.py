"""Ewes and their lambs."""

from tests.entity.ecology.chases import ewe_and_lamb, is_between, set_on, standing
from tests.entity.goals.animals import hit
from tests.entity.support import at, enclose, record, reloaded
from tests.experiments import protection
from wildrock.entity.appearance.reports import Voiced
from wildrock.entity.components import Ageable
from wildrock.entity.ecology.parenting import Bond
from wildrock.server.testing import Simulation


def meadow(folder=None, **parenting):
    sim = Simulation(seed=1, ecology=True, pinned_radius=2, folder=folder)
    sim.set_profile("sheep", only=("parenting",), parenting=parenting)
    return sim


def cries_of(sim, mob):
    """A list that gains the tick of each."""
    ticks, show = [], sim.game.viewers.show

    def listen(report):
        if isinstance(report, Voiced) and report.actor is mob:
            ticks.append(sim.entities.now)
        show(report)

    sim.game.viewers.show = listen
    return ticks


def test_a_lamb_passes_a_nearer_ewe_for_its_own_mother_even_after_a_restart(tmp_path):
    sim = meadow(tmp_path)
    family = (*ewe_and_lamb(sim, at(12, 0), at(0, 0)), standing(sim, "sheep", at(-4, 0)))
    ids = [each.unique_id for each in family]
    sim.close()

    sim = meadow(tmp_path)
    ewe, lamb, _ = map(sim.entities.by_unique_id, ids)
    assert lamb.get(Bond).mother(lamb) is ewe
    sim.run_until(lambda: lamb.distance_to(ewe) <= 3, 400)
    sim.close()


def test_a_shut_in_lamb_cries_until_its_mother_comes():
    sim = meadow()
    ewe, lamb = ewe_and_lamb(sim, at(22, 0), at(0, 0))
    enclose(sim, (-1, -1), (1, 1), "oak_fence", 1)
    cries = cries_of(sim, lamb)
    sim.run_until(lambda: ewe.distance_to(lamb) <= 3, 300)
    heard = len(cries)
    sim.run(300)
    assert len(cries) == heard > 0


def test_cries_that_she_cannot_answer_grow_rarer():
    sim = meadow()
    _, lamb = ewe_and_lamb(sim, at(22, 0), at(0, 0))
    for x in (0, 22):
        enclose(sim, (x - 1, -1), (x + 1, 1), "oak_fence", 1)
    cries = cries_of(sim, lamb)
    sim.run(700)
    assert [tick - cries[0] for tick in cries] == [0, 40, 120, 280, 600]


def test_a_mother_puts_herself_between_wolf_and_lamb():
    on, off = (protection.chase(1, parenting) for parenting in (True, False))
    assert off.share_between < 0.1 < 0.5 < on.share_between


def test_she_butts_the_wolf_before_it_bites_while_another_ewe_looks_on():
    sim = meadow()
    ewe, lamb = ewe_and_lamb(sim, at(-2, 0), at(0, 0))
    stranger, blows = standing(sim, "sheep", at(0, 3)), record(sim)
    wolf = set_on(sim, lamb, at(14, 0))
    sim.run_until(lambda: blows)
    assert (blows[0][1].victim, wolf.attacker) == (wolf, ewe)
    assert stranger.distance_to(at(0, 3)) < 0.5


def test_she_faces_a_player_who_hits_her_lamb_but_does_not_strike():
    sim = meadow()
    alex = sim.join("Alex", at=at(2, 0)).player
    ewe, lamb = ewe_and_lamb(sim, at(-2, 0), at(0, 0))
    hit(lamb, alex)
    sim.run_until(lambda: is_between(ewe, lamb, alex), 40)
    sim.run(60)
    assert alex.health == alex.max_health


def test_an_orphan_is_fostered_and_keeps_to_that_ewe_when_it_is_loaded_again():
    sim = meadow()
    ewe, lamb = ewe_and_lamb(sim, at(1, 0), at(0, 0))
    foster = standing(sim, "sheep", at(-7, 0))
    ewe.kill()
    sim.run_until(lambda: lamb.distance_to(foster) <= 3, 400)
    foster.teleport(at(6, 0))
    standing(sim, "sheep", lamb.position)
    lamb = reloaded(sim, lamb)
    sim.run(5)
    assert lamb.get(Bond).mother(lamb) is foster


def test_a_weaned_lamb_neither_follows_nor_cries_nor_is_guarded():
    sim = meadow(weaning_age=1000)
    ewe, lamb = ewe_and_lamb(sim, at(20, 0), at(0, 0))
    lamb.get(Ageable).grow(lamb, 1000)
    cries = cries_of(sim, lamb)
    sim.run(150)
    assert lamb.distance_to(at(0, 0)) < 0.5
    set_on(sim, lamb, at(5, 0))
    sim.run(40)
    assert (lamb.is_baby, cries) == (True, [])
    assert ewe.distance_to(at(20, 0)) < 0.5
