"""python -m tests.benchmarks.rivals [RIVAL...] [--mobs N] [--players N] [--ticks N]"""

import functools
import os
import platform
import sys

import click

from tests.benchmarks.rivals import report
from tests.benchmarks.rivals.scene import Scene, play
from tests.benchmarks.rivals.sides import RIVALS, WILDROCK
from tests.benchmarks.scenes.stage import TICKS

_USUAL_RIVALS = ("dragonfly", "powernukkitx")


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(RIVALS)))
@click.option("--mobs", type=click.IntRange(min=1), help="In place of each rival's own number.")
@click.option("--players", type=click.IntRange(1, 100), help="Likewise.")
@click.option("--ticks", type=click.IntRange(min=40), default=TICKS, help="How many to measure.")
@click.option("--jvm-warm-up", type=click.FloatRange(min=0), default=60, help="In seconds.")
def main(names, mobs, players, ticks, jvm_warm_up):
    """Play one scene on Wildrock and then on each rival. Exit with 1 if a target is missed."""
    click.echo(f"{os.cpu_count()} cores, Python {platform.python_version()}")
    ours_in = functools.cache(lambda scene: play(WILDROCK, scene))
    all_met = True
    for rival in (RIVALS[name] for name in names or _USUAL_RIVALS):
        scene = Scene(mobs or rival.mobs, players or rival.players, ticks, jvm_warm_up)
        click.echo(f"\n{rival.name}: {scene.mobs} mobs around {scene.players} players")
        ours = ours_in(scene)
        theirs = play(rival, scene, ours.gait)
        report.show({WILDROCK: ours, rival: theirs})
        for target, met in report.verdicts(scene, rival, ours, theirs).items():
            click.echo(f"{'Met' if met else 'MISSED'}: {rival.name}: {target}")
            all_met &= met
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
