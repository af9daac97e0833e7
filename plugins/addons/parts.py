"""What one entry under "components" amounts to, and how a set of them adds up."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from wildrock.entity import Component, Gait, Looks, Mob, MobType
from wildrock.entity.ai.goal import GoalEntry


class Turn(IntEnum):
    """The order in which components are offered a player's interaction."""

    FIRST = 0
    INTERACT = 1
    USUAL = 2
    SIT = 3
    RIDE = 4


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    settings: Mapping[str, Any] = field(default_factory=dict)
    """MobType's fields, such as "speed", or their fields in turn, such as "size.width"."""
    looks: Looks | None = None
    goals: Sequence[GoalEntry] = ()
    target_goals: Sequence[GoalEntry] = ()
    components: Sequence[Component] = ()
    on_gain: Callable[[Mob], object] | None = None
    """Run as a mob spawns with it, and each time that its group is added. Not at a load."""
    state: str | None = None
    """The state that built-in goals and components take a mob that has it to be in."""
    only_while: str | None = None
    """A state without which it can do nothing, and so is left out."""
    sight: float = 0.0
    """The least follow range that it needs, unless another part gives one."""
    swim_speed: float | None = None
    """It is the speed of a mob that only swims."""
    turn: Turn = Turn.USUAL
    lasting: bool = False
    """It is a value that every mob has, so removing its group cannot leave the mob without."""

    def check(self, bare: MobType) -> None:
        """Raises now whatever a mob type that had it would."""
        if self.settings:
            settings = settings_of([self], bare)
            settings.pop("scale", None)  # A body that is too large is cut down to size.
            replace(bare, **settings)


def settings_of(parts: Iterable[Part], bare: MobType) -> dict[str, Any]:
    """The fields of a MobType that these parts give, over those of one that has no parts."""
    whole: dict[str, Any] = {}
    inner: dict[str, dict[str, Any]] = {}
    sight, swim_speed = bare.follow_range, None
    for part in parts:
        sight = max(sight, part.sight)
        swim_speed = swim_speed if part.swim_speed is None else part.swim_speed
        for key, value in part.settings.items():
            name, _, within = key.partition(".")
            if within:
                inner.setdefault(name, {})[within] = value
            else:
                whole[name] = value
        if part.looks is not None:
            whole["looks"] = whole.get("looks", bare.looks)._under(part.looks)
    if "gravity" not in inner.get("physics", {}):  # Nothing brings an idle flier down.
        inner.get("navigation", {}).pop("perches", None)
    if swim_speed is not None and inner.get("navigation", {}).get("gait") is Gait.SWIM:
        whole["speed"] = swim_speed
    for name, values in inner.items():
        whole[name] = replace(whole.get(name, getattr(bare, name)), **values)
    return {"follow_range": sight} | whole


def members_of(parts: Collection[Part], name: str) -> list[Any]:
    """Their goals, target goals or components."""
    states = {None, *(part.state for part in parts)}
    active = [part for part in parts if part.only_while in states]
    return [each for part in sorted(active, key=lambda p: p.turn) for each in getattr(part, name)]
