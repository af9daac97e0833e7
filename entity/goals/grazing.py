"""Eating what grows underfoot."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.components.ageable import Ageable
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Sleep
from wildrock.world.geometry import Vec3

_AIR = "minecraft:air"
_PASTURE = (
    ("minecraft:grass_block", "minecraft:dirt"),
    ("minecraft:short_grass", _AIR),
    ("minecraft:fern", _AIR),
    ("minecraft:short_dry_grass", _AIR),
    ("minecraft:tall_dry_grass", _AIR),
)
_ANIMATION_TICKS = 40
_AT_AND_UNDER_FOOT = ((0.0, 0.5, 0.0), (0.0, -0.5, 0.0))


@dataclass(kw_only=True)
class EatBlock(Goal):
    """Now and then, stand still and eat the plant that it stands in, or the block beneath.

    With `mobgriefing` off it is fed just the same, but the block stays.
    """

    controls = Control.MOVE | Control.LOOK | Control.JUMP
    eat_and_replace_block_pairs: Sequence[tuple[str, str]] = _PASTURE
    """The full name of each block that it eats, and of what is left."""
    time_until_eat: int = 36
    ends_state: str | None = None
    """A state that a meal takes it out of, such as "sheared"."""
    growth: int = 1200
    """How many ticks sooner a baby grows up for each meal."""
    interval: float = 3000

    def can_start(self, mob: Mob) -> bool:
        return mob.on_ground and self._find_meal(mob) is not None

    def start(self, mob: Mob) -> None:
        self._bite_at: int | None = mob.now + self.time_until_eat
        self._done_at = mob.now + max(_ANIMATION_TICKS, self.time_until_eat + 1)
        mob.animate(Animation.EAT_GRASS)

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._done_at or self._bite_at is not None

    def tick(self, mob: Mob) -> Sleep:
        if self._bite_at is not None and mob.now >= self._bite_at:
            self._bite_at = None
            self._bite(mob)
        return Sleep((self._bite_at or self._done_at) - mob.now)

    def _find_meal(self, mob: Mob) -> tuple[Vec3, str] | None:
        """Where it is, and what eating it leaves."""
        leftovers = dict(self.eat_and_replace_block_pairs)
        for offset in _AT_AND_UNDER_FOOT:
            at = mob.position + offset
            if (leftover := leftovers.get(mob.host.get_block(at).name)) is not None:
                return at, leftover
        return None

    def _bite(self, mob: Mob) -> None:
        if (meal := self._find_meal(mob)) is None:
            return
        (at, leftover), host = meal, mob.host
        if host.rules.mob_griefing and leftover == _AIR:
            host.destroy_block(at, drop_chance=0)
        elif host.rules.mob_griefing:
            host.set_block(at, leftover)
        if self.ends_state is not None:
            mob.leave(self.ends_state)
        if (ageable := mob.get(Ageable)) is not None:
            ageable.grow(mob, self.growth)
