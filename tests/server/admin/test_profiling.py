import sys
import threading

import pytest

from wildrock.entity import Goal
from wildrock.server.profiling.tally import Sample, read_stack


class Dawdle(Goal):
    def __init__(self, work):
        self._work = work

    def can_start(self, mob):
        return True

    def tick(self, mob):
        self._work()


def test_a_stack_names_the_mob_the_goal_and_its_plugin(sim):
    faults, samples = sim.game._faults, []
    faults.claim(__name__, "slowpoke")
    cow = sim.spawn("cow", (0, -60, 0))
    cow.goals.add(0, Dawdle(lambda: samples.append(read_stack(sys._getframe(), faults))))
    sim.run(5)

    assert samples[0] == Sample(samples[0].part, "minecraft:cow", "Dawdle", "slowpoke")
    assert samples[0].part.startswith("Manager.")
    assert read_stack(sys._getframe(), faults) is None


def test_profile_ranks_a_slow_goal_and_leaves_nothing_running(sim):
    def until_sampled():
        recordings = sim.game.profiler._recordings
        while recordings and recordings[0].tally.goals["Dawdle"] < 20:
            pass

    interval, replies = sys.getswitchinterval(), []
    sim.spawn("cow", (0, -60, 0)).goals.add(0, Dawdle(until_sampled))
    sim.game.commands.run_console("profile 1", replies.append)
    sim.run(22)

    assert replies[replies.index("Mob types:") + 1].endswith("minecraft:cow")
    assert replies[replies.index("Goals:") + 1].endswith("Dawdle")
    assert "profiler" not in [thread.name for thread in threading.enumerate()]
    assert sys.getswitchinterval() == pytest.approx(interval, rel=0.01)
    assert sim.command("profile stop") == ["No profile is under way."]


@pytest.mark.parametrize(("before", "in_the_crowd"), [("list", "tps"), ("profile", "profile stop")])
def test_a_goal_that_profiles_in_a_crowded_tick_leaves_threads_switching_as_they_did(
    sim, before, in_the_crowd
):
    interval, lines = sys.getswitchinterval(), [in_the_crowd]
    run = sim.game.commands.run_console
    run(before, lambda _: None)
    for number in range(300):
        cow = sim.spawn("cow", (number % 20, -60, number // 20))
        cow.goals.add(0, Dawdle(lambda: lines and run(lines.pop(), lambda _: None)))
    sim.run(30)

    assert (lines, sim.game.profiler.under_way) == ([], 0)
    assert sys.getswitchinterval() == pytest.approx(interval, rel=0.01)
