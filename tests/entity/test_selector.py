import itertools
import math
import random
from collections import Counter
from dataclasses import dataclass, field, replace

import pytest

from tests.entity.polling_selector import PollingSelector
from tests.entity.support import WALKER, at
from wildrock.entity import (
    Control,
    Damage,
    Goal,
    GoalSelector,
    MobBehaviour,
    Signal,
    Sleep,
)

MOVE, LOOK = Control.MOVE, Control.LOOK


class Probe(Goal):
    """Runs while `wanted`, and writes what happens to it in a shared diary."""

    def __init__(self, name, diary, controls=MOVE, wanted=True):
        self.name, self.diary, self.controls, self.wanted = name, diary, controls, wanted

    def can_start(self, mob):
        return self.wanted

    def start(self, mob):
        self.diary.append(f"start {self.name}")

    def stop(self, mob):
        self.diary.append(f"stop {self.name}")


@pytest.fixture
def mob(sim):
    return sim.spawn(WALKER, at(0, 0))


@pytest.fixture
def diary():
    return []


def test_a_more_important_goal_stops_a_rival_before_it_starts(sim, mob, diary):
    mob.goals.add(5, Probe("stroll", diary))
    mob.goals.add(6, Probe("glance", diary, LOOK))
    sim.run(3)
    mob.goals.add(4.5, Probe("flee", diary))
    sim.run(3)
    assert diary == ["start stroll", "start glance", "stop stroll", "start flee"]


def test_a_tie_goes_to_the_earlier_goal_and_never_evicts(sim, mob, diary):
    first = mob.goals.add(2, Probe("first", diary)).goal
    mob.goals.add(2, Probe("second", diary))
    sim.run(3)
    first.wanted = False
    sim.run(3)
    first.wanted = True
    sim.run(9)
    assert diary == ["start first", "stop first", "start second"]


def test_a_hold_priority_resists_all_but_the_most_important(sim, mob, diary):
    mob.goals.add(8, Probe("eat", diary), hold_priority=2)
    sim.run(3)
    mob.goals.add(3, Probe("follow", diary))
    sim.run(3)
    assert diary == ["start eat"]
    mob.goals.add(1, Probe("panic", diary))
    sim.run(3)
    assert diary == ["start eat", "stop eat", "start panic"]


def test_an_uninterruptible_goal_blocks_only_those_that_share_a_control(sim, mob, diary):
    mob.goals.add(9, Probe("stare", diary, LOOK), hold_priority=-math.inf)
    sim.run(3)
    mob.goals.add(0, Probe("swim", diary, Control.JUMP))
    mob.goals.add(0, Probe("aim", diary, LOOK))
    sim.run(3)
    assert diary == ["start stare", "start swim"]


def test_slots_exclude_like_controls(sim, mob, diary):
    for name, slot in (("hum", 0), ("sing", 0), ("glow", 7)):
        mob.goals.add(1, Probe(name, diary, Control.slot(slot)))
    sim.run(3)
    assert diary == ["start hum", "start glow"]


@pytest.mark.parametrize("end", ["remove goal", "kill", "remove mob"])
def test_a_running_goal_is_stopped_once_however_it_ends(sim, mob, diary, end):
    handle = mob.goals.add(1, Probe("walk", diary))
    sim.run(3)
    mob.navigator.move_to(at(9, 0))
    {"remove goal": lambda: mob.goals.remove(handle), "kill": mob.kill, "remove mob": mob.remove}[
        end
    ]()
    sim.run(30)
    assert diary == ["start walk", "stop walk"]
    assert not mob.navigator.travelling


def test_a_goal_may_kill_its_own_mob(sim, mob, diary):
    class Burst(Probe):
        def start(self, mob):
            super().start(mob)
            mob.kill()

    mob.goals.add(1, Burst("burst", diary))
    mob.goals.add(2, Probe("glance", diary, LOOK))
    sim.run_until(lambda: mob.removed)
    assert diary == ["start burst", "stop burst"]


@pytest.mark.parametrize("method", ["can_start", "start", "tick", "can_continue", "stop"])
def test_a_goal_that_raises_is_removed_and_the_others_go_on(sim, mob, diary, caplog, method):
    faulty = Probe("faulty", diary)
    setattr(faulty, method, lambda mob: 1 / 0)
    mob.goals.add(1, faulty)
    sound = mob.goals.add(2, Probe("sound", diary))
    sim.run(6)
    faulty.wanted = False
    sim.run(6)
    assert list(mob.goals) == [sound]
    assert sound.running
    assert [line.exc_info[0] for line in caplog.records if line.exc_info] == [ZeroDivisionError]
    caplog.clear()


def test_a_hurt_mob_reconsiders_on_the_very_next_tick(sim, diary):
    mobs = [sim.spawn(WALKER, at(3 * x, 0)) for x in range(3)]  # One for each stagger.
    goals = [mob.goals.add(1, Probe("flee", diary, wanted=False)).goal for mob in mobs]
    sim.run(5)
    for mob, goal in zip(mobs, goals, strict=True):
        goal.wanted = True
        mob.hurt(Damage(1))
    sim.run()
    assert diary == ["start flee"] * 3


def test_each_mob_gets_its_own_copy_of_a_goal(sim):
    @dataclass
    class Remember(Goal):
        seen: list = field(default_factory=list)

        def can_start(self, mob):
            self.seen.append(mob)
            return False

    kind = replace(WALKER, goals=((1, Remember()),))
    mobs = [sim.spawn(kind, at(x, 0)) for x in (0, 5)]
    sim.run(3)
    assert [handle.goal.seen for mob in mobs for handle in mob.goals] == [[mobs[0]], [mobs[1]]]


def test_a_mob_with_nothing_to_decide_runs_no_python(sim, diary):
    ticks = []

    class Watched(MobBehaviour):
        def tick(self, entity, host):
            ticks.append(entity.now)
            return super().tick(entity, host)

    swim = Probe("swim", diary)
    swim.wakes_on = Signal.IN_WATER
    mob = sim.spawn(Watched(WALKER), at(0, 0))
    mob.goals.add(0, swim)
    sim.run(200)
    assert len(ticks) == 1
    sim.set_block(mob.position, "water")
    sim.run(3)
    assert diary == ["start swim"]


def lucky(*key):
    """A number from 0 to 1 that depends on the key alone."""
    return random.Random(repr(key)).random()


class Scripted(Goal):
    """A random goal whose every answer follows from the tick, so two selectors can be compared."""

    def __init__(self, seed, trace):
        rng = random.Random(seed)
        self.seed, self.trace = seed, trace
        self.controls = Control(rng.randrange(8))
        self.wakes_on = rng.choice(
            [Signal.NONE] * 2 + [Signal.IN_WATER, Signal.HURT | Signal.ON_FIRE]
        )
        self.interval = rng.choice([0, 0, 2, 10, 40])
        self.cooldown = rng.choice([0, 0, 7, 25])
        self.sleeps, self.fears_water = rng.random() < 0.6, rng.random() < 0.3
        self.priority = rng.randrange(4)
        self.hold_priority = rng.choice([self.priority] * 3 + [self.priority - 1, -math.inf])

    def can_start(self, mob):
        self.trace.append((mob.now, "asked", self.seed))
        return lucky(self.seed, mob.now // 10) < 0.5

    def start(self, mob):
        self.trace.append((mob.now, "start", self.seed))
        self.until = mob.now + 1 + int(40 * lucky(self.seed, mob.now, "length"))

    def can_continue(self, mob):
        return mob.now < self.until and not (self.fears_water and mob.in_water)

    def tick(self, mob):
        if not self.sleeps:
            self.trace.append((mob.now, "tick", self.seed))
            return None
        return Sleep(self.until - mob.now, Signal.IN_WATER if self.fears_water else Signal.NONE)

    def stop(self, mob):
        self.trace.append((mob.now, "stop", self.seed))


def signals_of(mob):
    held = {Signal.IN_WATER: mob.in_water, Signal.ON_FIRE: mob.on_fire, Signal.HURT: mob.attacker}
    return Signal(sum(signal for signal, holds in held.items() if holds))


@pytest.mark.parametrize("seed", range(25))
def test_the_waking_selector_does_exactly_what_the_polling_one_does(sim, monkeypatch, seed):
    rng, rate = random.Random(seed), (3, 3, 1, 5)[seed % 4]

    def dice(goal, tick):
        return lucky(goal.seed, tick, "dice") < rate / goal.interval

    def scripted_rolls(_, handle, earliest):
        return next(n for n in itertools.count() if dice(handle.goal, earliest + n * rate))

    monkeypatch.setattr(GoalSelector, "_failed_rolls", scripted_rolls)
    mob, bully = sim.spawn(WALKER, at(0, 0)), sim.spawn(WALKER, at(9, 9))
    mob.goals.rate = rate
    reference, woken, polled = PollingSelector(mob, rate, dice), [], []
    for number in range(rng.randint(1, 7)):
        goal = Scripted(100 * seed + number, woken)
        mob.goals.add(goal.priority, goal, hold_priority=goal.hold_priority)
        reference.add(goal.priority, Scripted(goal.seed, polled), goal.hold_priority)

    for _ in range(500):
        if rng.random() < 0.04:
            sim.set_block(mob.position, "air" if mob.in_water else "water")
        just_hurt = rng.random() < 0.01
        if just_hurt:
            mob.alert(bully)
        sim.run()
        reference.tick(mob.now, signals_of(mob), just_hurt)
        held = [goal.controls for goal in mob.goals.running]
        assert not any(a & b for a, b in itertools.combinations(held, 2))
    assert woken == polled
    assert woken
    mob.remove()
    counts = Counter((what, goal) for _, what, goal in woken)
    assert all(counts["stop", goal] == n for (what, goal), n in counts.items() if what == "start")


@pytest.mark.parametrize("rate", [1, 3, 10])
def test_an_interval_is_the_mean_time_between_tries_whatever_the_rate(sim, rate):
    tries = []

    class Sometimes(Goal):
        interval = 30

        def can_start(self, mob):
            tries.append(mob)
            return False

    for x in range(40):
        sim.spawn(replace(WALKER, goals=((1, Sometimes()),)), at(x, 0)).goals.rate = rate
    sim.run(1500)
    assert len(tries) == pytest.approx(40 * 1500 / 30, rel=0.07)


def test_with_real_dice_rival_goals_start_as_often_as_when_polled(sim):
    class Whim(Goal):
        def __init__(self, starts, controls, interval, length, cooldown):
            self.starts, self.controls, self.length = starts, controls, length
            self.interval, self.cooldown = interval, cooldown

        def can_start(self, mob):
            return True

        def start(self, mob):
            self.starts[self.interval] += 1
            self.until = mob.now + self.length

        def can_continue(self, mob):
            return mob.now < self.until

        def tick(self, mob):
            return Sleep(self.until - mob.now)

    whims = ((MOVE | LOOK, 60, 20, 30), (MOVE, 25, 12, 0), (LOOK, 9, 5, 7))
    woken, polled, references, rng = Counter(), Counter(), [], random.Random(1)
    for x in range(30):
        mob = sim.spawn(WALKER, at(x, 0))
        reference = PollingSelector(mob, 3, lambda goal, _: rng.random() < 3 / goal.interval)
        references.append(reference)
        for priority, whim in enumerate(whims):
            mob.goals.add(priority, Whim(woken, *whim))
            reference.add(priority, Whim(polled, *whim), priority)
    for _ in range(1500):
        sim.run()
        for reference in references:
            reference.tick(sim.entities.now, Signal.NONE, False)
    assert min(polled.values()) > 300
    assert dict(woken) == pytest.approx(dict(polled), rel=0.12)
