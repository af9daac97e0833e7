"""Asking whether a path leads to somebody, without asking too often."""

from wildrock.entity.actor import Actor
from wildrock.entity.mob import Mob

_MEMORY_TICKS = 40


def can_reach(mob: Mob, actor: Actor, failures: dict[int, int]) -> bool:
    """A search that fails is the dear kind, so `failures` says until when each is remembered."""
    now = mob.now
    if failures.get(actor.runtime_id, 0) > now:
        return False
    if mob.navigator.can_reach(actor):
        return True
    for forgotten in [key for key, until in failures.items() if until <= now]:
        del failures[forgotten]
    failures[actor.runtime_id] = now + _MEMORY_TICKS
    return False
