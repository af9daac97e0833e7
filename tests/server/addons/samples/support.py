"""Microsoft's sample add-ons, where a copy of them lies beside the checkout."""

import shutil
from pathlib import Path

import pytest

from tests.entity.support import at

SAMPLES = Path(__file__).resolve().parents[5] / "shared" / "samples" / "addons"


def install(sim, data, name):
    """Drop an add-on's behaviour pack into a server's folder. Returns the report."""
    if not (SAMPLES / name).is_dir():
        pytest.skip(f"the sample add-on {name} is not in {SAMPLES}")
    shutil.copytree(SAMPLES / name / "behavior_pack", data / "behavior_packs" / name)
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


def named(sim, identifier):
    return [entity for entity in sim.entities.snapshot() if entity.identifier == identifier]
