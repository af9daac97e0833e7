"""A plugin's tests start one game after another in the same process."""

import gc
import weakref

from wildrock.server.testing import Simulation


def block_table_of_a_closed_game():
    sim = Simulation()
    sim.run(1)
    sim.close()
    return weakref.ref(sim.game._block_table)


def test_closed_games_do_not_pile_up():
    first, *_ = [block_table_of_a_closed_game() for _ in range(4)]
    gc.collect()

    assert first() is None
