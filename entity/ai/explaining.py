"""Why each of a mob's goals is running or not, in words. Asking changes nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wildrock.entity.ai.goal import UNINTERRUPTIBLE, Control
from wildrock.entity.ai.selector import GoalHandle, GoalSelector
from wildrock.entity.kernels.body import NEVER
from wildrock.entity.signals import Signal
from wildrock.world.faults import PLUGIN_FAULTS

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob


def title_of(handle: GoalHandle) -> str:
    """Such as "3 MeleeAttack"."""
    title = f"{handle.priority:g} {type(handle.goal).__name__}"
    if handle.hold_priority == UNINTERRUPTIBLE:
        return f"{title} (uninterruptible)"
    if handle.hold_priority != handle.priority:
        return f"{title} (holds at {handle.hold_priority:g})"
    return title


def explain(mob: Mob) -> Iterator[str]:
    """A line for each goal, target goals first."""
    return (f"{title_of(handle)}: {verdict}" for handle, verdict in verdicts(mob))


def verdicts(mob: Mob) -> Iterator[tuple[GoalHandle, str]]:
    for selector in (mob.target_goals, mob.goals):
        for handle in selector:
            yield handle, _verdict(mob, selector, handle)


def _verdict(mob: Mob, selector: GoalSelector, handle: GoalHandle) -> str:
    if handle.running:
        return f"running{_sleep(mob, handle)}"
    rivals = [other for other in selector._running if other._controls & handle._controls]
    if blockers := [rival for rival in rivals if rival.hold_priority <= handle.priority]:
        causes = (f"{title_of(b)} on {_controls(b._controls & handle._controls)}" for b in blockers)
        return f"blocked by {' and '.join(causes)}"
    if mob.now < handle._ready_at:
        return f"waiting for its cooldown, {handle._ready_at - mob.now} more ticks"
    if handle._wakes_on and not mob._senses(handle._wakes_on):
        return f"waiting for the signal {_signals(handle._wakes_on)}"
    try:
        willing = _would_start(mob, handle)
    except PLUGIN_FAULTS as error:
        return f"its own condition fails with {error!r}"
    if not willing:
        return "waiting for its own condition"
    if handle._interval:
        return f"waiting for its chance, once in {handle._interval:.0f} ticks on average"
    return "ready to start"


def _would_start(mob: Mob, handle: GoalHandle) -> bool:
    """Ask a copy of the goal, and put back the dice that it rolled."""
    dice, records = mob.random.getstate(), mob._columns.records
    body_dice = records["dice"][mob._row]
    try:
        return handle.goal.copy().can_start(mob)
    finally:
        mob.random.setstate(dice)
        records["dice"][mob._row] = body_dice


def _sleep(mob: Mob, handle: GoalHandle) -> str:
    if handle._asleep_until <= mob.now + 1:
        return ""
    ends = [] if handle._asleep_until == NEVER else [f"for {handle._asleep_until - mob.now} ticks"]
    ends += [f"until {_signals(handle._listens)}"] if handle._listens else []
    return f", asleep {' or '.join(ends)}".rstrip()


def _signals(bits: int) -> str:
    return " or ".join(str(signal.name) for signal in Signal if signal & bits)


def _controls(bits: int) -> str:
    names = [str(control.name) for control in Control if control & bits]
    return ", ".join(names + [f"slot {number}" for number in Control(bits).slots])
