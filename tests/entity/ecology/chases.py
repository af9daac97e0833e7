"""Staged encounters with a wolf, for the tests and experiments on fleeing and on parents."""

import math
from dataclasses import replace

from tests.entity.support import at
from wildrock.entity.components import spawn_young
from wildrock.entity.ecology.fleeing import Flee
from wildrock.entity.goals import MeleeAttack, RandomStroll
from wildrock.entity.mobs import WOLF

STALKER = replace(WOLF, goals=((0, MeleeAttack()),), components=(), states={}, spawn_rules=())
"""A wolf that goes for whomever it is set on, and does nothing else."""
STATUE = replace(STALKER, goals=())


def set_on(sim, prey, place, wolf=STALKER):
    hunter = sim.spawn(wolf, place)
    hunter.follow_range = 64
    hunter.forget_unseen_after = 10_000
    hunter.target = prey
    return hunter


def standing(sim, kind, place, *states):
    """It does not stroll, so it goes nowhere without a reason."""
    mob = sim.spawn(kind, place, *states)
    if stroll := mob.goals.find(RandomStroll):
        mob.goals.remove(stroll)
    return mob


def ewe_and_lamb(sim, ewe_at, lamb_at):
    ewe = standing(sim, "sheep", ewe_at)
    lamb = spawn_young(ewe)
    lamb.goals.remove(lamb.goals.find(RandomStroll))
    lamb.teleport(lamb_at)
    return ewe, lamb


def around(distance, angle):
    return at(distance * math.cos(angle), distance * math.sin(angle))


def is_fleeing(mob):
    return any(isinstance(goal, Flee) for goal in mob.goals.running)


def is_between(middle, one, other, width=1.0):
    """Whether it stands within `width` of the line from one to the other, and not beyond them."""
    (x, _, z), (to_x, _, to_z) = middle.position - one.position, other.position - one.position
    length = math.hypot(to_x, to_z)
    along, aside = x * to_x + z * to_z, abs(x * to_z - z * to_x)
    return 0 < along < length**2 and aside <= width * length
