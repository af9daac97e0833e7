import pytest

from tests.server.commands.support import done, refused
from wildrock.protocol import packets
from wildrock.server.testing import Simulation
from wildrock.world import ChunkPos

SMALL = {"pinned_radius": None, "view_distance": 1, "tick_distance": 1}


def test_a_ticking_area_lives_on_with_nobody_there_and_through_a_restart(tmp_path):
    sim = Simulation(folder=tmp_path, **SMALL)
    assert sim.command("tickingarea add 1031 0 1010 1000 0 1000 farm true") == [
        "Added ticking area farm: x 992 to 1039, z 992 to 1023, preloaded."
    ]
    cow = sim.spawn("minecraft:cow", (1010, -58, 1005))
    sim.run(30)
    assert cow.position.y == -60
    sim.close()

    sim = Simulation(folder=tmp_path, **SMALL)
    assert (len(sim.game.world.simulated_chunks), sim.entities.count()) == (6, 1)

    sim.command("tickingarea remove FARM")
    sim.run(20)
    assert (sim.game.world.simulated_chunks, sim.entities.count()) == ([], 0)
    sim.close()


def test_areas_are_listed_named_and_removed(sim, steve):
    done(sim, steve, "tickingarea add circle 500 0 0 1")
    done(sim, steve, "tickingarea add 520 0 0 520 0 0")
    done(sim, steve, 'tickingarea add circle ~ ~ ~ 0 "my home"')
    assert done(sim, steve, "tickingarea preload 0 0 0 true") == ["my home is preloaded."]
    assert done(sim, steve, "tickingarea preload area0") == ["Area0 is not preloaded."]
    assert done(sim, steve, "tickingarea list all-dimensions") == [
        "3/10 ticking areas in use.",
        "- Area0: radius 1 around x 504, z 8",
        "- Area1: x 512 to 527, z 0 to 15",
        "- my home: radius 0 around x 8, z 8, preloaded",
    ]
    assert sim.game.world.is_simulated(ChunkPos(30, 0))

    assert len(done(sim, steve, "tickingarea remove 515 0 3")) == 2
    assert not sim.game.world.is_simulated(ChunkPos(30, 0))
    assert len(done(sim, steve, "tickingarea remove_all")) == 1
    assert done(sim, steve, "tickingarea list") == ["0/10 ticking areas in use."]


def test_mistakes_are_refused_and_change_nothing(sim, steve):
    done(sim, steve, "tickingarea add 0 0 0 159 0 159 farm")
    before = sim.game.level.ticking_areas, sim.game.level.spawn
    for line, complaint in {
        "tickingarea add 0 0 0 160 0 159": "11 by 10",
        "tickingarea add circle 0 0 0 5": "0 to 4",
        "tickingarea add circle 0 0 0 1 Farm": "already",
        f"tickingarea add circle 0 0 0 1 {'a' * 65}": "at most 64",
        "tickingarea remove mill": "No ticking area",
        "tickingarea remove -1 0 0": "No ticking area",
        "setworldspawn 0 32767 0": "from y = -64",
    }.items():
        assert complaint in refused(sim, steve, line)
    assert (sim.game.level.ticking_areas, sim.game.level.spawn) == before

    for _ in range(9):
        done(sim, steve, "tickingarea add circle 0 0 0 0")
    assert "the limit" in refused(sim, steve, "tickingarea add circle 0 0 0 0")


@pytest.mark.parametrize("y", [-64, -60, 200])
def test_newcomers_appear_on_the_ground_at_the_new_spawn(tmp_path, y):
    sim = Simulation(folder=tmp_path, **SMALL)
    alex = sim.join("Alex")
    sim.command(f"setworldspawn 700 {y} -900")

    told = alex.received(packets.SetSpawnPosition)[-1]
    assert (told.kind, told.position) == (packets.SpawnKind.WORLD, (700, y, -900))
    assert sim.join("Sam").player.position == (700.5, -60, -899.5)
    sim.close()

    sim = Simulation(folder=tmp_path, **SMALL)
    assert sim.join("Kai").player.position == (700.5, -60, -899.5)
    sim.close()
