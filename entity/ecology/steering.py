"""Moving by a weighted sum of urges. A goal sets the weights once, and kernels do the rest."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.checks import check_numbers, tick_after
from wildrock.entity.kernels import body
from wildrock.entity.kernels.company import ON_ITS_OWN, WEIGHTS, Company
from wildrock.entity.kernels.steps import MAX_DROP
from wildrock.entity.mob import Mob
from wildrock.world.geometry import Point, Vec3

_HIGHEST_CRUISE = 128


@dataclass(frozen=True, kw_only=True)
class Steering:
    """How much each urge counts. Only a mob that herds or flocks has neighbours to heed."""

    separation: float = 1.8
    """Away from neighbours within `personal_space`."""
    alignment: float = 0.0
    """The way that its neighbours are going."""
    cohesion: float = 0.0
    """Towards the middle of its neighbours."""
    seek: float = 1.0
    flee: float = 1.0
    wander: float = 0.0
    """A Levy flight: runs in random directions, most of them short and a few very long."""
    zigzag: float = 0.0
    """Across the line of flight, to the other side every 10 ticks."""
    formation: float = 0.0
    """Behind and beside the flyer ahead. After `formation_after` ticks it replaces cohesion."""
    agility: float = 0.8
    """The share of a turn that it makes at once, from 0 to 1."""
    personal_space: float = 1.5
    cruise_height: float = 0.0
    """How far above the ground a flyer keeps, unless this is 0."""
    max_drop: float = MAX_DROP
    """The highest ledge that a walker steps off."""
    formation_after: float = 0.0
    formation_gap: float = 1.6
    shortest_run: float = 20.0
    """Of a wander, in ticks."""
    levy_exponent: float = 2.0
    """Above 1. The nearer to that, the more of the runs are long."""

    def __post_init__(self) -> None:
        check_numbers(self)
        if not (self.agility <= 1 < self.levy_exponent and self.formation_gap > 0):
            raise ValueError("agility is 0 to 1, levy_exponent above 1 and formation_gap above 0")
        if self.cruise_height > _HIGHEST_CRUISE or self.max_drop > _HIGHEST_CRUISE:
            raise ValueError(f"cruise_height and max_drop are at most {_HIGHEST_CRUISE}")

    @cached_property
    def _record(self) -> tuple[float, ...]:
        return tuple(getattr(self, name) for name in WEIGHTS.names or ())


def steer(
    mob: Mob,
    steering: Steering,
    speed_multiplier: float = 1.0,
    *,
    seek: Actor | Point | None = None,
    flee: Actor | Point | None = None,
    within: float = 1.0,
    safe_distance: float = math.inf,
    ticks: float = math.inf,
) -> None:
    """Set out, round walls, ledges, harm and the wrong element. It replaces any journey.

    It arrives `within` blocks of what it seeks, at `safe_distance` from what it flees, or after so
    many `ticks`. It gives up if it is stuck, or the actor that it seeks is gone.
    """
    if not (safe_distance >= 0 and ticks >= 0):
        raise ValueError(f"safe_distance and ticks are 0 or more, not {safe_distance} and {ticks}")
    goal, threat, ends_at = _place(seek), _place(flee), tick_after(mob.now, ticks)
    columns, row = mob._columns, mob._row
    under_way = mob.navigator.travelling and columns.guide[row] == body.BY_STEERING
    mob.navigator._set_out(goal or mob.position, speed_multiplier, body.BY_STEERING, within)
    if not mob.alive:
        return
    mob.host.entities._bodies.weights[row] = steering._record
    company = company_of(mob)
    if not under_way:  # A change of weights or pace must not restart a zigzag.
        facing = Vec3.from_angles(mob.yaw, 0.0)
        company["course_x"], company["climb"], company["course_z"] = facing
        company["started_at"] = mob.now
    company["purpose"], company["steer_at"], company["ends_at"] = ON_ITS_OWN, 0, ends_at
    company["seeks"], company["flees"] = goal is not None, threat is not None
    if isinstance(seek, Actor):
        columns.leader_id[row], columns.leader_row[row] = seek.runtime_id, seek._row
    company["flee_id"] = 0
    if threat is not None:
        company["flee_x"], company["flee_y"], company["flee_z"] = threat
        company["safe_distance"] = safe_distance
        if isinstance(flee, Actor):
            company["flee_id"], company["flee_row"] = flee.runtime_id, flee._row


def neighbours(mob: Mob) -> list[Mob]:
    """The nearest few of its species, as it last saw them: at most 10 ticks ago."""
    if not mob.alive:
        return []
    company, find = company_of(mob), mob.host.entities.actor_by_runtime_id
    found = map(find, company["neighbour_ids"][: company["neighbour_count"]].tolist())
    return [other for other in found if isinstance(other, Mob) and other.alive]


def has_company(mob: Mob) -> bool:
    """Whether it herds or flocks."""
    return mob.alive and mob._columns.species[mob._row] != 0


def company_of(mob: Mob) -> Company:
    """Its record. The mob must not have been removed, and the record must not be kept."""
    mob.host._check_thread()
    return mob.host.entities._bodies.companies[mob._row]


def _place(what: Actor | Point | None) -> Vec3 | None:
    if what is None:
        return None
    return what.position if isinstance(what, Actor) else checked_position(what)
