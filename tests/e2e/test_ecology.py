"""Flocks, schools, herds and hunts, as bedrock-protocol is shown them."""

import math

import numpy as np

from tests.e2e.test_pets import WOLF, Keeper
from tests.experiments._groups import gaps, places

SHEEP, PARROT, COD = "minecraft:sheep", "minecraft:parrot", "minecraft:cod"
FEET = -60
STEP, PATIENCE_TICKS = 20, 6000
MEADOW = {"tick-distance": 3, "gamemode": "creative"}


def test_a_player_watches_the_wild_and_an_owner_changes_it(data, launch):
    server = launch(MEADOW).wait_until_started()
    with Keeper(server.port).wait_until_spawned() as alex:
        watch_a_flock_and_a_school(server, alex)
        herd = watch_sheep_gather_and_graze(server, alex)
        watch_a_hunt(server, alex, herd, data / "ecology")


def watch_a_flock_and_a_school(server, alex):
    server.command(f"fill -30 {FEET - 3} -10 -10 {FEET - 1} 10 water", expect="[Ff]illed")
    flock = summon(server, alex, PARROT, [(x, FEET, z) for x in (2, 4, 6) for z in (2, 4, 6)])
    school = summon(server, alex, COD, [(-20, FEET - 2, z) for z in range(-7, 8, 2)])

    def aloft():
        return all(bird.position[1] > FEET + 5 for bird in flock)

    for group, ready in ((school, lambda: True), (flock, aloft)):
        sprint_until(server, alex, lambda g=group, r=ready: r() and polarisation(g) > 0.9)
    for kind in (PARROT, COD):
        server.command(f"kill @e[type={kind}]", expect="Killed")


def watch_sheep_gather_and_graze(server, alex):
    herd = summon(server, alex, SHEEP, [(x, FEET, z) for x in (0, 10, 20) for z in (-10, 0, 10)])
    sprint_until(server, alex, lambda: gaps(places(herd)).mean() < 3)
    sprint_until(server, alex, lambda: any("eat_grass_animation" in s.events for s in herd), 100)
    return herd


def watch_a_hunt(server, alex, herd, profiles):
    x, _, z = places(herd).mean(axis=0)
    (wolf,) = summon(server, alex, WOLF, [(x + math.copysign(12, -x), FEET, z)])
    profiles.mkdir(exist_ok=True)
    (profiles / "wolf.yaml").write_text("hunger: {per_day: ravenous}")
    server.command("reload", expect="ecology/wolf.yaml: hunger.per_day: expected a number from 0")

    (profiles / "wolf.yaml").write_text("hunger: {per_day: 12000}")
    server.command("reload", expect="Reloaded the ecology profiles")
    sprint_until(server, alex, lambda: sum(is_running_from(wolf, s) for s in herd) >= 4)
    sprint_until(server, alex, lambda: any(sheep.dead for sheep in herd), 100)
    assert "arm_swing" in wolf.events


def summon(server, alex, kind, spots):
    for x, y, z in spots:
        server.write(f"summon {kind} {x} {y} {z}")
    alex.wait_until(lambda: len(alex.all_of(kind)) == len(spots), f"{len(spots)} of {kind}")
    return alex.all_of(kind)


def sprint_until(server, alex, condition, step=STEP):
    """Nothing moves on the client during a sprint, so each leaves one stride in every trail."""
    for _ in range(PATIENCE_TICKS // step):
        for actor in list(alex.sight.actors.values()):
            del actor.trail[:-1]
        server.command(f"tick sprint {step}", expect="Sprint finished")
        alex.catch_up()
        if condition():
            return
    raise AssertionError(f"it did not happen within {PATIENCE_TICKS} ticks")


def stride(actor):
    return np.subtract(actor.position, actor.trail[0])[::2]


def polarisation(group):
    ways = [way / max(np.linalg.norm(way), 1e-9) for way in map(stride, group)]
    return np.linalg.norm(np.mean(ways, axis=0))


def is_running_from(wolf, sheep):
    """Faster than it ever walks."""
    away = np.subtract(sheep.position, wolf.position)[::2]
    return np.linalg.norm(stride(sheep)) > 0.17 * STEP and stride(sheep) @ away > 0
