from dataclasses import replace

import pytest

from tests.entity.support import BEAST, at
from wildrock.entity import UNINTERRUPTIBLE, Control, Flag, Goal, Signal, Sleep
from wildrock.entity.ai.explaining import explain
from wildrock.entity.goals import Panic, RandomStroll
from wildrock.protocol.packets import MetadataKey, SetActorData
from wildrock.server.testing import Simulation


class Doze(Goal):
    controls = Control.LOOK | Control.slot(3)
    wanted = True

    def can_start(self, mob):
        return self.wanted

    def tick(self, mob):
        return Sleep(until=Signal.ON_FIRE)


class Blink(Goal):
    def can_start(self, mob):
        return True

    def can_continue(self, mob):
        return False


class Sulk(Goal):
    def can_start(self, mob):
        return mob.random.random() > 1


def labels(bot, mob):
    sent = (dict(p.metadata) for p in bot.received(SetActorData) if p.runtime_id == mob.runtime_id)
    named = (data for data in sent if MetadataKey.NAME in data)
    return [(data[MetadataKey.NAME], data[MetadataKey.ALWAYS_SHOW_NAME]) for data in named]


@pytest.fixture
def alex(sim):
    bot = sim.join("Alex")
    sim.command("op Alex")
    return bot


def test_labels_follow_the_goals_for_the_operator_who_asked_alone(sim, alex):
    sam = sim.join("Sam")
    sim.command("op Sam")
    mob = sim.spawn(BEAST, at(3, 0))
    mob.name = "Daisy"
    alex.command("entity debug on")
    sim.run(9)
    mob.goals.add(4, Doze(), hold_priority=1)
    sim.run(9)
    mob.goals.remove(mob.goals.find(Doze))
    sim.run(9)
    alex.command("entity debug off")
    sim.run(9)
    idle, dozing = ("Daisy\nidle", 1), ("Daisy\n4 Doze (holds at 1)", 1)
    assert labels(alex, mob) == [idle, dozing, idle, ("Daisy", 0)]
    assert (labels(sam, mob), mob.name) == ([], "Daisy")


def test_a_label_outlasts_a_change_of_looks_but_not_the_operator_s_rights(sim, alex):
    mob = sim.spawn(BEAST, at(3, 0))
    alex.command("entity debug on")
    sim.run(3)
    mob.set_looks(flags={Flag.SITTING})
    sim.run()
    assert labels(alex, mob)[-1] == ("idle", 1)
    sim.command("deop Alex")
    sim.run()
    alex.command("entity debug on")
    sim.run(3)
    assert labels(alex, mob)[-1] == ("", 0)


def test_why_accounts_for_every_goal(sim):
    goals = (
        (1, Doze(), UNINTERRUPTIBLE),
        (2, Blink().tuned(cooldown=100)),
        (3, Blink().tuned(slot=3)),
        (4, Panic()),
        (5, Sulk()),
        (6, Blink().tuned(interval=10**9)),
    )
    mob = sim.spawn(replace(BEAST, goals=goals), at(0, 0))
    sim.run_until(lambda: mob.goals.find(Blink).running)
    sim.run(11)
    heading, *lines = sim.command("entity why @e")
    assert heading.startswith("Beast at 0.5")
    assert [line.strip() for line in lines] == [
        "1 Doze (uninterruptible): running, asleep until ON_FIRE",
        "2 Blink: waiting for its cooldown, 90 more ticks",
        "3 Blink: blocked by 1 Doze (uninterruptible) on slot 3",
        "4 Panic: waiting for the signal ON_FIRE or HURT",
        "5 Sulk: waiting for its own condition",
        "6 Blink: waiting for its chance, once in 1000000000 ticks on average",
    ]
    mob.goals.add(7, Blink())
    assert list(explain(mob))[-1] == "7 Blink: ready to start"


def test_asking_why_does_not_change_what_happens():
    def story(*, asking):
        sim = Simulation(seed=3, pinned_radius=2)
        mob = sim.spawn(
            replace(BEAST, goals=((1, RandomStroll(interval=20)), (2, Sulk()))), at(0, 0)
        )
        for _ in range(150):
            sim.command("entity why @e" if asking else "testfor @e")
            sim.run()
        return mob.position, sim.game.random.getstate()

    assert story(asking=True) == story(asking=False)
    assert story(asking=False)[0] != at(0, 0)


def test_what_cannot_be_shown_is_refused(sim, alex):
    assert sim.command("entity why Alex") == ["Only mobs have goals, not Alex."]
    assert "console" in sim.command("entity debug on")[0]
