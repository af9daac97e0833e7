"""What goals share in order to be told when to run, and to say what they have done."""

from collections.abc import Callable

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Goal
from wildrock.entity.mob import Mob

MobTest = Callable[[Mob], bool]
ActorTest = Callable[[Mob, Actor], bool]
Hook = Callable[[Mob], object]
"""It may change the mob's states, and so remove the very goal: call it last."""

Span = tuple[int, int]
"""The least and the most, of ticks."""


def check_span(name: str, span: Span) -> None:
    match span:
        case (int(least), int(most)) if 0 <= least <= most:
            pass
        case _:
            raise ValueError(f"{name} is (least, most) in ticks, not {span}")


def still_has(mob: Mob, goal: Goal) -> bool:
    """False in the `stop` of a goal that death or a change of state is taking away."""
    return mob.alive and any(handle.goal is goal for handle in mob.goals)


def postpone(mob: Mob, goal: Goal, ticks: int) -> None:
    """Have the selector leave a goal unasked for a while, though it has not run."""
    for handle in mob.goals:
        if handle.goal is goal:
            handle._ready_at = mob.now + ticks
