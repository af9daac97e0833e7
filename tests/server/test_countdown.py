"""A signal can warn the players before it stops the server."""

import pytest

from wildrock.server.process.countdown import Countdown
from wildrock.server.testing import Simulation


@pytest.fixture
def sim(no_errors_logged):
    return Simulation(stop_server_announce_delay=8)


def test_players_are_warned_and_given_their_time(sim):
    alex, countdown = sim.join(), Countdown(sim.game)

    countdown.on_signal()
    countdown.tick(100.0)
    countdown.tick(107.9)
    sim.run()
    assert (alex.messages[-1], sim.game.stopping) == ("The server stops in 8 seconds.", False)

    countdown.tick(108.0)
    assert sim.game.stopping


def test_a_second_signal_skips_the_wait(sim):
    sim.join()
    countdown = Countdown(sim.game)

    countdown.on_signal()
    countdown.on_signal()

    assert sim.game.stopping


def test_an_empty_server_does_not_wait(sim):
    countdown = Countdown(sim.game)

    countdown.on_signal()
    countdown.tick(100.0)

    assert sim.game.stopping
