"""Animals that know where to go, and so lead the rest."""

import math

from wildrock.entity.actor import checked_position
from wildrock.entity.checks import tick_after
from wildrock.entity.ecology.steering import company_of, has_company
from wildrock.entity.kernels.collision import is_simulated
from wildrock.entity.mob import Mob
from wildrock.world.geometry import Point, Vec3

EDGE_CHECK_TICKS = 60

_MEMORY = 3600
_EDGE_MARGIN, _RETREAT = 20.0, 32.0


def inform(mob: Mob, place: Point, ticks: float = _MEMORY) -> None:
    """Have it know of somewhere worth going, until it gets there or forgets.

    It is restless from now on, and leans that way whenever its herd travels. Nobody else is told.
    """
    (x, _, z), until = checked_position(place), tick_after(mob.now, ticks)
    if has_company(mob):
        company = company_of(mob)
        company["aim_x"], company["aim_z"], company["informed_until"] = x, z, until
        company["nearest_yet"] = math.inf


def is_informed(mob: Mob) -> bool:
    return bool(company_of(mob)["informed_until"] > mob.now)


def turn_from_the_edge(mob: Mob) -> None:
    """Whoever slips out of the simulated land is frozen there, so roaming would empty it."""
    players, here = mob.host.entities.player_actors(), mob.position
    if not players or is_informed(mob):
        return
    x, _, z = min((player.position for player in players), key=here.distance_to) - here
    inward = Vec3(x, 0.0, z).normalized()
    beyond = here - inward * _EDGE_MARGIN
    if not is_simulated(mob.host._grid, beyond.x, beyond.z):
        inform(mob, here + inward * _RETREAT, EDGE_CHECK_TICKS)
