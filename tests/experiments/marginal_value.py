"""A hungry sheep stays longer in a patch of grass when the next patch is farther off.

Patches of 4 by 4 blocks lie on stone, and each is restored once the sheep has fed elsewhere, as the
theorem supposes. The sheep is never full. The control cannot learn what its time yields.
"""

from itertools import product
from statistics import mean

from tests.experiments.support import OFF, ON, SEEDS, Check, Result, listed
from wildrock.entity.ecology.needs import Needs
from wildrock.entity.kernels.pasture import PATCH_SIDE
from wildrock.entity.mobs import SHEEP
from wildrock.server.testing import Simulation

SPACINGS = (8, 16, 28)
VISITS = {True: 60, False: 20}
"""The control's stays are three times as long."""
SETTLING_VISITS = 10
GROUND, GLANCE_TICKS = -61, 10
HUNGRY = 30
_MOST_TICKS_A_VISIT = 6000


def mean_stay(seed, spacing, *, learns=True, visits=None, settling=SETTLING_VISITS):
    """In ticks, from stepping onto a patch to the last moment there before the next."""
    visits = visits or VISITS[learns]
    sim = Simulation(seed=seed, ecology=True)
    habits = {"search_radius": 32} if learns else {"search_radius": 32, "memory": 0}
    sim.set_profile("sheep", only=("hunger", "foraging"), foraging=habits | {"bite": 0})
    sim.set_profile("sheep", hunger={"per_day": 0})
    sim.command("gamerule randomtickspeed 0")
    # A raised floor, since the pasture beneath is then too far down to count.
    floor, corners = GROUND + 5, list(product((-spacing, 0), repeat=2))
    sim.command(f"fill {-spacing - 3} {floor} {-spacing - 3} 6 {floor} 6 stone")

    def sow(x, z):
        sim.fill((x, floor, z), (x + PATCH_SIDE - 1, floor, z + PATCH_SIDE - 1), "grass_block")

    for corner in corners:
        sow(*corner)
    sheep = sim.spawn(SHEEP, (2, floor + 1, 2))
    sheep.get(Needs).set_satiety(sheep, HUNGRY)
    stays, patch, came, last_seen = [], (0, 0), 0, 0
    while len(stays) < settling + visits:
        assert sheep.now < _MOST_TICKS_A_VISIT * (settling + visits), "it has stopped feeding"
        for _ in range(GLANCE_TICKS):
            sim.game.simulate()
        x, _, z = sheep.position.block
        under = (x - x % PATCH_SIDE, z - z % PATCH_SIDE)
        if under in corners:
            if under != patch:
                stays.append(last_seen - came)
                sow(*patch)
                patch, came = under, sheep.now
            last_seen = sheep.now
    return mean(stays[settling:])


def run():
    stays = {
        learns: [[mean_stay(seed, gap, learns=learns) for gap in SPACINGS] for seed in SEEDS]
        for learns in (True, False)
    }
    ratios = {learns: [each[-1] / each[0] for each in stays[learns]] for learns in stays}
    means = {learns: list(map(mean, zip(*stays[learns], strict=True))) for learns in stays}
    checks = [
        Check(
            f"on every seed it stays longer with patches {SPACINGS[-1]} apart than {SPACINGS[0]}",
            min(ratios[True]) > 1,
            f"{listed(ratios[True])} times as long",
        ),
        Check(
            "the mean stay grows at each step",
            means[True] == sorted(means[True]),
            f"{listed(means[True], 0)} ticks (control {listed(means[False], 0)})",
        ),
        Check(
            "distance matters more than it does in any control",
            min(ratios[True]) > max(ratios[False]),
            f"control {listed(ratios[False])} times as long",
        ),
    ]
    return Result(checks, stays)


def plot(stays, figure):
    titles = {True: "Learning what is usual", False: "Control: a fixed giving-up density"}
    for axes, (learns, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for each in stays[learns]:
            axes.plot(SPACINGS, each, "o-", color=ON if learns else OFF, markersize=3, linewidth=1)
        top = 1.15 * max(map(max, stays[learns]))
        axes.set(title=title, xlabel="blocks between patches", xticks=SPACINGS, ylim=(0, top))
        axes.set_ylabel("mean stay in a patch, ticks")
