"""Charging a sample of the world thread's stack to a mob type, a goal, a plugin and a part."""

import traceback
from collections import Counter
from dataclasses import dataclass, field
from types import FrameType
from typing import NamedTuple

from wildrock.entity import Entity, Goal
from wildrock.world.faults import Faults

_TICK = "Game.tick"
_DRIVERS = frozenset({_TICK, "Game.simulate", "Manager.tick"})
"""What these call are the parts of a tick."""


class Sample(NamedTuple):
    part: str
    mob_type: str | None
    goal: str | None
    plugin: str | None


def read_stack(innermost: FrameType, faults: Faults) -> Sample | None:
    """None between ticks. What a goal causes, such as a victim's death, is its own cost."""
    stack = list(traceback.walk_stack(innermost))
    frames = [frame for frame, _ in reversed(stack)]
    names = [frame.f_code.co_qualname for frame in frames]
    if _TICK not in names:
        return None
    start = names.index(_TICK)
    part = next((name for name in names[start:] if name not in _DRIVERS), _TICK)
    selves = [
        frame.f_locals.get("self")
        for frame in frames[start:]
        if frame.f_code.co_varnames[:1] == ("self",)
    ]
    entity = next((each for each in selves if isinstance(each, Entity)), None)
    goal = next((type(each) for each in selves if isinstance(each, Goal)), None)
    place = faults.locate(stack)
    return Sample(
        part,
        getattr(entity, "identifier", None),  # It may still be under construction.
        goal.__name__ if goal else None,
        place.plugin if place else faults.plugin_of(goal.__module__ if goal else ""),
    )


@dataclass
class Tally:
    samples: int = 0
    parts: Counter[str] = field(default_factory=Counter)
    mob_types: Counter[str] = field(default_factory=Counter)
    goals: Counter[str] = field(default_factory=Counter)
    plugins: Counter[str] = field(default_factory=Counter)

    def add(self, sample: Sample) -> None:
        self.samples += 1
        counters = (self.parts, self.mob_types, self.goals, self.plugins)
        for counter, name in zip(counters, sample, strict=True):
            if name:
                counter[name] += 1
