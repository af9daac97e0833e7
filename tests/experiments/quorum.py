"""A resting herd stays put while a few walk off, and leaves when more than its quorum do."""

from dataclasses import dataclass

import numpy as np

from tests.experiments._groups import lines, places, scatter, world
from tests.experiments.support import ACCENTS, OFF, ON, SEEDS, Check, Result, listed
from wildrock.entity import Control, Goal, Sleep

SHEEP, SIDE, WALK, TICKS = 40, 14, 40, 500
SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
FEW, MANY = 0.2, 0.6
"""Well to either side of the quorum of 0.5. Each sheep judges by its nearest seven."""
RESTING = {"rest_time": 100_000}


@dataclass
class WalkOff(Goal):
    controls = Control.MOVE

    def can_start(self, mob):
        return True

    def start(self, mob):
        mob.navigator.move_to(mob.position + (WALK, 0, 0), 0.9)

    def tick(self, mob):
        return Sleep()


def followers(seed, settings, share, sheep=SHEEP):
    """The share of the other sheep that go at least half as far as those who are sent."""
    sim = world(seed, "sheep", "herding", settings, radius=5)
    herd = scatter(sim, "sheep", sheep, SIDE)
    sim.run(20)
    sent = round(share * sheep)
    for leaver in herd[:sent]:
        leaver.goals.add(0, WalkOff())
    before = places(herd[sent:])
    sim.run(TICKS)
    return ((places(herd[sent:]) - before)[:, 0] > WALK / 2).mean()


def run():
    trials = {"quorum 0.5": RESTING, "quorum 0.9": RESTING | {"quorum": 0.9}, "herding off": False}
    data = {
        name: np.array([[followers(seed, settings, share) for share in SHARES] for seed in SEEDS])
        for name, settings in trials.items()
    }
    few, many = (data["quorum 0.5"][:, SHARES.index(share)] for share in (FEW, MANY))
    checks = [
        Check(f"{FEW:.0%} walk off: under a fifth follow", all(few < 0.2), listed(few)),
        Check(f"{MANY:.0%} walk off: over four fifths follow", all(many > 0.8), listed(many)),
    ]
    for name in ("quorum 0.9", "herding off"):
        went = data[name][:, SHARES.index(MANY)]
        claim = f"control, {name}, {MANY:.0%} walk off: under half follow"
        checks.append(Check(claim, all(went < 0.5), listed(went)))
    return Result(checks, data)


def plot(data, figure):
    axes = figure.subplots()
    for (name, runs), colour in zip(data.items(), (ON, ACCENTS[0], OFF), strict=True):
        lines(axes, SHARES, runs, colour, None, alpha=0.3)
        axes.plot(SHARES, runs.mean(axis=0), color=colour, marker="o", label=name)
    axes.set(title=f"{SHEEP} sheep: five seeds and their mean", xlabel="Share sent to walk off")
    axes.set_ylabel("Share of the rest that follow")
    axes.legend()
