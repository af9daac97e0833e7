import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.entity.support import of_kind, still
from tests.server.survival.support import HOME, bar, seen
from wildrock.entity.behaviours.orb import split_into_orbs
from wildrock.entity.mobs import ZOMBIE
from wildrock.protocol import packets as p
from wildrock.server.survival.experience import Experience


def lying_about(sim):
    return sum(orb.behaviour.value for orb in of_kind(sim, "xp_orb"))


@pytest.mark.parametrize(
    ("points", "level"), [(7, 1), (352, 16), (394, 17), (1395, 30), (1628, 32)]
)
def test_levels_begin_where_the_games_do(points, level):
    experience = Experience()
    experience.add(points - 1)
    assert experience.level == level - 1
    experience.add(1)
    assert (experience.level, experience.progress) == (level, 0)


@given(st.integers(0, 2**31 - 1))
def test_no_experience_is_lost_in_making_orbs_and_they_are_few(amount):
    orbs = list(split_into_orbs(amount))
    assert sum(orbs) == amount
    assert len(orbs) <= 32


def test_only_a_players_kill_leaves_orbs_and_they_drift_to_the_player(sim, alex):
    first, second = (sim.spawn(still(ZOMBIE), HOME + (0, 0, 4)) for _ in range(2))
    first.kill()
    assert lying_about(sim) == 0

    second.health = 1
    alex.attack(second)
    sim.run(2)
    shown = [seen(alex, orb).metadata[p.MetadataKey.VALUE] for orb in of_kind(sim, "xp_orb")]
    assert shown == [3, 1, 1]
    sim.run_until(lambda: not lying_about(sim), 100)
    sim.run()
    assert bar(alex, "experience") == pytest.approx(5 / 7)


def test_orbs_that_lie_together_join_up_and_then_cost_nothing(sim, alex):
    for _ in range(40):
        sim.entities.drop_experience(1, HOME + (12, 0, 0))

    sim.run(210)

    orbs = of_kind(sim, "xp_orb")
    assert len(orbs) < 8
    assert sum(seen(alex, orb).metadata[p.MetadataKey.VALUE] for orb in orbs) == 40
    assert all(orb._columns.wake_at[orb._row] > sim.entities.now + 5000 for orb in orbs)


@pytest.mark.parametrize(("keep", "dropped", "level"), [(False, 70, 0), (True, 0, 10)])
def test_death_drops_seven_points_a_level_unless_the_inventory_is_kept(
    sim, alex, keep, dropped, level
):
    sim.game.rules.keep_inventory = keep
    sim.command("xp 10L Alex")

    sim.command("kill Alex")
    sim.run(30)

    assert (lying_about(sim), bar(alex, "level")) == (dropped, level)


def test_the_xp_command(sim, alex):
    assert sim.command("xp 20 Alex") == ["Gave 20 experience to Alex."]
    assert (bar(alex, "level"), bar(alex, "experience")) == (2, pytest.approx(4 / 11))
    sim.command("xp 2147483647L Alex")
    assert bar(alex, "level") == 24791
    assert sim.command("xp -99999l Alex") == ["Took 99999 levels from Alex."]
    assert "from 0 to" in sim.command("xp -5 Alex")[0]
    assert sim.command("xp 5") == ["The console is not in the world: name a target."]
    assert (bar(alex, "level"), bar(alex, "experience")) == (0, 0)
