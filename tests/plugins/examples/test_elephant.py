from wildrock.entity import Flag
from wildrock.plugins.examples import elephant

ELEPHANT = "example:elephant"


def is_rearing(mob):
    return Flag.STANDING in mob.looks.flags


def test_one_that_is_hit_rears_up_and_calls_its_herd_and_then_charges(playtest):
    playtest.load(elephant)
    alex = playtest.join("Alex")
    struck, near, far = (playtest.spawn(ELEPHANT, (x, -60, 0.5)) for x in (3, 15, -21))
    playtest.run()

    alex.attack(struck)
    playtest.run(10)

    assert [is_rearing(mob) for mob in (struck, near, far)] == [True, False, False]
    assert (near.target, far.target) == (alex.player, None)
    assert "mob.ravager.roar" in alex.sounds
    assert alex.player.health == 20

    playtest.run_until(lambda: alex.player.attacker is struck)
    assert not is_rearing(struck)
    playtest.run_until(lambda: near.distance_to(alex.player) < 4)


def test_a_herd_that_is_left_alone_is_peaceful(playtest):
    playtest.load(elephant)
    alex = playtest.join("Alex")
    herd = [playtest.spawn(ELEPHANT, (x, -60, 3)) for x in (-3, 3)]

    playtest.run(100)

    assert not any(mob.target or is_rearing(mob) for mob in herd)
    assert [actor.identifier for actor in alex.actors] == ["minecraft:polar_bear"] * 2
