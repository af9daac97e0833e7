"""A way that a kind of mob can be, such as young, tame or angry."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal, GoalEntry
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.checks import check_numbers
from wildrock.entity.component import Component
from wildrock.entity.loot import Loot
from wildrock.entity.traits import DespawnPolicy, Dimensions, Navigation, Physics

BABY = "baby"
"""The state in which a mob is born, if its type has one of this name."""


@dataclass(frozen=True, kw_only=True)
class State:
    """What differs while a mob is in it. Where states disagree, the last entered wins."""

    # These swap the MobType's field of the same name, unless they are None.
    size: Dimensions | None = None
    scale: float | None = None
    health: float | None = None
    speed: float | None = None
    attack_damage: float | None = None
    follow_range: float | None = None
    families: Collection[str] | None = None
    loot: Sequence[Loot] | None = None
    experience: tuple[int, int] | None = None
    despawn_policy: DespawnPolicy | None = None
    burns_in_daylight: bool | None = None
    fire_immune: bool | None = None
    physics: Physics | None = None
    navigation: Navigation | None = None

    looks: Looks = Looks()
    """Its flags are added, and the values that it gives are set."""
    goals: Sequence[GoalEntry] = ()
    target_goals: Sequence[GoalEntry] = ()
    components: Sequence[Component] = ()
    """They go before the mob's others, and take the place of any of the very same class."""
    without: Collection[type[Goal | Component]] = ()
    """Goals and components of these classes are taken away, bar this state's own."""

    replaces: Collection[str] = ()
    """The states that a mob leaves as it enters this one."""
    initial: bool = False
    """Whether every mob begins in it, unless it begins in one that replaces it."""
    chance: float = 0.0
    """The share of mobs that begin in it, when whoever spawns them names no states."""
    saved_as: str | None = None
    """The game's yes-or-no field for it, such as "IsTamed". It is saved either way."""
    saved: bool = True
    """False for a passing mood, which a restart ends."""

    def __post_init__(self) -> None:
        check_numbers(self)
        if self.chance > 1:
            raise ValueError(f"a chance is from 0 to 1, not {self.chance}")
        if isinstance(self.replaces, str):
            raise TypeError(f'replaces is a tuple of names, such as ("{self.replaces}",)')
        for name in ("goals", "target_goals", "components", "without", "replaces"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        for kind in self.without:
            if not (isinstance(kind, type) and issubclass(kind, Goal | Component)):
                raise TypeError(f"without takes classes of goals and components, not {kind!r}")


SWAPPED = (
    "size", "scale", "health", "speed", "attack_damage", "follow_range", "families", "loot",
    "experience", "despawn_policy", "burns_in_daylight", "fire_immune", "physics", "navigation",
)  # fmt: skip
