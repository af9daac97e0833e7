"""Microsoft's sample add-ons, where a copy of them lies beside the checkout."""

import shutil

from tests.entity.support import at
from tests.samples import sample


def install(sim, data, name):
    """Drop an add-on's behaviour pack into a server's folder. Returns the report."""
    shutil.copytree(sample("addons", name) / "behavior_pack", data / "behavior_packs" / name)
    report = sim.game.addons.load(data, data / "world")
    assert not report.errors
    return report


def summon(sim, identifier, x=0, z=0, event=None, up=0):
    """By the command, as a player would."""
    before = set(sim.entities.snapshot())
    place = " ".join(map(str, at(x, z, up)))
    sim.command(f"summon {identifier} {place}" + (f" 0 0 {event}" if event else ""))
    (entity,) = set(sim.entities.snapshot()) - before
    return entity
