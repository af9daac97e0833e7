"""Finding an animal's own kind."""

from collections.abc import Iterator

from wildrock.entity.mob import Mob


def kin_near(mob: Mob, radius: float) -> Iterator[Mob]:
    """The others of its species, nearest first."""
    for other in mob.host.entities._iter_near(mob.position, radius, mob.type.families or "mob"):
        if isinstance(other, Mob) and other is not mob and other.identifier == mob.identifier:
            yield other
