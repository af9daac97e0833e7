"""Flying from place to place, for mobs that keep near the ground."""

from dataclasses import dataclass

from wildrock.entity.goals.hooks import Span, check_span
from wildrock.entity.goals.movement import GoSomewhere
from wildrock.entity.mob import Mob
from wildrock.world import Trait, Vec3

_DEEPEST_LOOK = 32
_SURFACE = Trait.SOLID | Trait.WATER | Trait.LAVA
_ATTEMPTS = 4


def surface_under(mob: Mob, spot: Vec3, depth: int = _DEEPEST_LOOK) -> Vec3 | None:
    """The place on top of the first block or liquid below a spot."""
    for down in range(1, depth + 1):
        if mob.host.get_block(below := spot.block.offset(0, -down, 0)).traits & _SURFACE:
            return spot._replace(y=below.y + 1.0)
    return None


@dataclass(kw_only=True)
class RandomHover(GoSomewhere):
    """Now and then, fly to somewhere near, a few blocks above whatever is below."""

    interval: float = 360
    hover_height: Span = (1, 4)
    """In blocks. (0, 0) is any height."""
    y_offset: int = 0
    """How much lower it looks for a spot."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_span("hover_height", self.hover_height)

    def find_spot(self, mob: Mob) -> Vec3 | None:
        around = mob.position - (0.0, self.y_offset, 0.0)
        spot = mob.senses.random_spot(self.xz_dist, self.y_dist, around=around)
        if spot is None or not any(self.hover_height):
            return spot
        if (surface := surface_under(mob, spot)) is None:
            return spot if spot.y < mob.position.y else None
        spot = surface + (0.0, mob.random.uniform(*self.hover_height), 0.0)
        return spot if mob.host.get_block(spot).is_air else None


@dataclass(kw_only=True)
class RandomFly(GoSomewhere):
    """Now and then, fly to somewhere near and land there."""

    interval: float = 360
    can_land_on_trees: bool = True

    def find_spot(self, mob: Mob) -> Vec3 | None:
        for _ in range(_ATTEMPTS):
            spot = super().find_spot(mob)
            if spot and (perch := surface_under(mob, spot)) and self._bears(mob, perch):
                return perch
        return None

    def _bears(self, mob: Mob, perch: Vec3) -> bool:
        block = mob.host.get_block(perch - (0.0, 1.0, 0.0))
        if block.traits & (Trait.WATER | Trait.LAVA | Trait.HARMFUL):
            return False
        return self.can_land_on_trees or not ("leaves" in block.name or "_log" in block.name)
