"""A kind of mob, as data. Built-in and plugin mobs are both made of this alone."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal
from wildrock.entity.checks import check_numbers
from wildrock.entity.loot import Loot
from wildrock.entity.traits import Category, DespawnPolicy, Dimensions, Physics

_FULL_ID = re.compile(r"[a-z0-9_.-]+:[a-z0-9_.-]+")


def check_identifier(identifier: str) -> None:
    if not _FULL_ID.fullmatch(identifier):
        raise ValueError(f'an entity id looks like "myplugin:fire_golem", not "{identifier}"')


@dataclass(frozen=True, kw_only=True)
class MobType:
    """Derive one from another with `dataclasses.replace`."""

    id: str
    looks_like: str | None = None
    """The vanilla mob that clients draw it as. A type derived from ours inherits the look."""
    size: Dimensions = Dimensions()
    health: float = 20.0
    speed: float = 0.25
    """The game's movement attribute. Blocks per tick are 2.2 x (speed x multiplier) squared."""
    category: Category = Category.ANIMAL
    families: Collection[str] = ()
    """Tags that goals and selectors search by. Every mob is also of the family "mob"."""
    goals: Sequence[tuple[float, Goal]] = ()
    """Priorities, where lower wins, and goals. Each mob gets its own copy of each goal."""
    target_goals: Sequence[tuple[float, Goal]] = ()
    """The same for the selector that chooses whom to attack."""
    loot: Sequence[Loot] = ()
    experience: tuple[int, int] = (0, 0)
    """The least and the most that a player gets for killing it."""
    attack_damage: float = 2.0
    follow_range: float = 16.0
    """How far away it notices players and targets."""
    held_item: str | None = None
    despawn_policy: DespawnPolicy = DespawnPolicy()
    physics: Physics = Physics()
    takes_fall_damage: bool = True
    burns_in_daylight: bool = False
    fire_immune: bool = False
    avoids_water: bool = False
    breathes_water: bool = False

    def __post_init__(self) -> None:
        check_identifier(self.id)
        check_numbers(self)
        if not (self.health > 0 and self.follow_range > 0):
            raise ValueError(f"{self.id}: health and follow_range must be above 0")
        match self.experience:
            case (int(least), int(most)) if 0 <= least <= most:
                pass
            case _:
                raise ValueError(f"{self.id}: experience is (least, most), not {self.experience}")
        if isinstance(self.families, str):
            raise TypeError(
                f'{self.id}: families is a tuple of names, such as ("{self.families}",)'
            )
        for name in ("families", "goals", "target_goals", "loot"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        for entry in (*self.goals, *self.target_goals):
            match entry:
                case (int() | float(), Goal()):
                    pass
                case _:
                    raise TypeError(f"{self.id}: expected (priority, SomeGoal()), not {entry!r}")
        for loot in self.loot:
            if not isinstance(loot, Loot):
                raise TypeError(f"{self.id}: expected loot such as Drop(...), not {loot!r}")
