"""Choosing which of a mob's goals run.

The selector behaves as if, every tick, it

1. stopped each running goal that cannot continue;
2. on every `rate`th tick, and on the first after the mob is hurt, went through the other goals
   by priority and started each that can, stopping any less important ones in its way;
3. ticked each running goal.

It does that without polling. After a pass it knows the first tick on which anything could
differ, and which signals could bring that forward, and the mob sleeps until then.
"""

from __future__ import annotations

import functools
import math
from bisect import insort
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from wildrock.entity.ai.goal import Goal
from wildrock.entity.checks import tick_after
from wildrock.entity.events import GoalStart, GoalStop
from wildrock.entity.kernels.body import NEVER
from wildrock.world.faults import PLUGIN_FAULTS

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob


DEFAULT_RATE = 3
_LONGEST_INTERVAL = 2**31
_PRIORITY = attrgetter("priority")
_plain = functools.lru_cache(maxsize=1024)(int)
"""Flags as ints, which combine many times faster than enums, and which all mobs share."""


class GoalHandle:
    """A goal's place in a selector."""

    __slots__ = (
        "_asleep_until",
        "_controls",
        "_interval",
        "_listens",
        "_lucky_tick",
        "_ready_at",
        "_wakes_on",
        "_watches",
        "goal",
        "hold_priority",
        "priority",
        "running",
    )

    def __init__(self, goal: Goal, priority: float, hold_priority: float) -> None:
        self.goal = goal
        self.priority = priority
        self.hold_priority = hold_priority
        self.running = False
        self._controls = _plain(goal.controls)
        self._wakes_on = _plain(goal.wakes_on)
        self._watches = tuple(goal.watches)
        self._interval = goal.interval
        if not 0 <= goal.interval <= _LONGEST_INTERVAL:
            raise ValueError(f"{type(goal).__name__} cannot have an interval of {goal.interval}")
        self._ready_at = 0
        self._lucky_tick = -1
        self._asleep_until = 0
        self._listens = 0

    def __repr__(self) -> str:
        return f"<{type(self.goal).__name__} at {self.priority}{', running' * self.running}>"


class GoalSelector:
    """A list of goals by priority. A lower number is more important; ties go to the earlier."""

    __slots__ = (
        "_ask_at", "_ask_on", "_handles", "_listens", "_mob", "_rate", "_running", "_urgent",
        "_wake_at",
    )  # fmt: skip

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._rate = DEFAULT_RATE
        # Both are replaced, never changed, so that a goal may add or remove goals mid-pass.
        self._handles: list[GoalHandle] = []
        self._running: list[GoalHandle] = []
        self._urgent = False
        self._wake_at = self._listens = 0
        # The same for the goals that do not run. Most passes only serve one that does.
        self._ask_at = self._ask_on = 0

    def __iter__(self) -> Iterator[GoalHandle]:
        return iter(self._handles)

    @property
    def running(self) -> list[Goal]:
        return [handle.goal for handle in self._running]

    @property
    def rate(self) -> int:
        """Ticks between the passes in which goals may start."""
        return self._rate

    @rate.setter
    def rate(self, rate: int) -> None:
        if rate < 1:
            raise ValueError(f"a selector's rate is 1 or more, not {rate}")
        self._rate = rate
        for handle in self._handles:
            handle._lucky_tick = -1
        self._rouse()

    def add(self, priority: float, goal: Goal, *, hold_priority: float | None = None) -> GoalHandle:
        """Give the mob this very goal object.

        While it runs it counts as `hold_priority`. Nothing displaces an UNINTERRUPTIBLE one.
        """
        self._mob.host._check_thread()
        if not isinstance(goal, Goal):
            raise TypeError(f"write add(priority, SomeGoal()), not add({priority!r}, {goal!r})")
        hold_priority = priority if hold_priority is None else hold_priority
        if not hold_priority <= priority:
            raise ValueError(f"hold_priority {hold_priority} must not be above priority {priority}")
        handle = GoalHandle(goal, priority, hold_priority)
        self._handles = self._handles.copy()
        insort(self._handles, handle, key=_PRIORITY)
        for watch in handle._watches:
            self._mob.senses.watch(watch)
        self._rouse()
        return handle

    def find(self, kind: type[Goal]) -> GoalHandle | None:
        """The most important goal of a class. Iterate over the selector for all of them."""
        return next((handle for handle in self._handles if isinstance(handle.goal, kind)), None)

    def remove(self, handle: GoalHandle) -> None:
        """Take a goal away, stopping it if it runs."""
        self._mob.host._check_thread()
        self._handles = [other for other in self._handles if other is not handle]
        for watch in handle._watches:
            self._mob.senses.unwatch(watch)
        handle._ready_at, handle._watches = NEVER, ()
        self._stop(handle)
        self._rouse()

    def _rouse(self, *, urgent: bool = False) -> None:
        """End every sleep. If urgent, the next pass may start goals whatever the rate."""
        self._urgent |= urgent
        self._wake_at = self._ask_at = 0
        for handle in self._running:
            handle._asleep_until = 0
        self._mob.wake()

    def _holds(self, controls: int) -> bool:
        return any(handle._controls & controls for handle in self._running)

    def _stop_running(self) -> None:
        for handle in self._running:
            self._stop(handle)
        self._rouse()

    def _clear(self) -> None:
        for handle in self._handles:
            self.remove(handle)

    def _tick(self, now: int) -> None:
        """One pass. It is wasted before `_wake_at`, unless one of `_listens` holds."""
        mob = self._mob
        self._wake_at = NEVER
        scheduled = (now + mob.runtime_id) % self._rate == 0
        may_start, self._urgent = scheduled or self._urgent, False
        handle = None
        try:
            for handle in self._running:
                if now < handle._asleep_until and not self._is_woken(handle):
                    continue
                if handle.running and not handle.goal.can_continue(mob):
                    self._stop(handle)
            signals = mob._columns.signals[mob._row]
            if may_start and (now >= self._ask_at or signals & self._ask_on):
                for handle in self._handles:
                    wakes_on = handle._wakes_on
                    if (wakes_on and not wakes_on & signals) or now < handle._lucky_tick:
                        continue
                    if self._is_candidate(handle, now, scheduled):
                        if handle.goal.can_start(mob):
                            self._start(handle)
                        signals = mob._columns.signals[mob._row]
            for handle in self._running:
                if now < handle._asleep_until and not self._is_woken(handle):
                    continue
                if handle.running and (sleep := handle.goal.tick(mob)) is not None:
                    handle._asleep_until = tick_after(now, sleep.ticks)
                    handle._listens = _plain(sleep.until)
        except PLUGIN_FAULTS:
            assert handle is not None
            self._discard_faulty(handle)
        self._plan_next_pass(now)

    def _is_woken(self, handle: GoalHandle) -> bool:
        """Ends a goal's sleep early if a signal that it waits for holds."""
        mob = self._mob
        if not mob._columns.signals[mob._row] & handle._listens:
            return False
        handle._asleep_until = 0
        return True

    def _is_candidate(self, handle: GoalHandle, now: int, scheduled: bool) -> bool:
        if handle.running or now < handle._ready_at or self._blocked(handle):
            return False
        return not handle._interval or (scheduled and self._lucky_tick(handle, now) == now)

    def _blocked(self, handle: GoalHandle) -> bool:
        for other in self._running:
            if other._controls & handle._controls and other.hold_priority <= handle.priority:
                return True
        return False

    def _start(self, handle: GoalHandle) -> None:
        for other in self._running:
            if other._controls & handle._controls:
                self._stop(other)
        # Stopping a goal runs its code, which may have removed this one or killed the mob.
        if handle._ready_at != NEVER:
            handle.running, handle._asleep_until, self._ask_at = True, 0, 0
            alone = not self._running
            self._running = [handle] if alone else [each for each in self._handles if each.running]
            handle.goal.start(self._mob)
            if (events := self._mob.host.events).has_listeners(GoalStart):
                events.publish(GoalStart(mob=self._mob, goal=handle.goal))

    def _stop(self, handle: GoalHandle) -> None:
        if not handle.running:
            return
        handle.running, self._ask_at = False, 0
        self._running = [other for other in self._running if other is not handle]
        try:
            handle.goal.stop(self._mob)
            if cooldown := handle.goal.cooldown:
                handle._ready_at = max(handle._ready_at, tick_after(self._mob.now, cooldown))
        except PLUGIN_FAULTS:
            self._discard_faulty(handle)
        self._mob._release(handle._controls)
        if (events := self._mob.host.events).has_listeners(GoalStop):
            events.publish(GoalStop(mob=self._mob, goal=handle.goal))

    def _discard_faulty(self, handle: GoalHandle) -> None:
        kind = type(handle.goal)
        what = f"Goal {kind.__module__}.{kind.__name__} of {self._mob!r} failed; removed it"
        self._mob.host._faults.report(what, handle.goal)
        self.remove(handle)

    def _plan_next_pass(self, now: int) -> None:
        mob = self._mob
        signals = mob._columns.signals[mob._row]
        if now >= self._ask_at or signals & self._ask_on:
            self._plan_next_asking(now, signals)
        wake_at, listens = self._ask_at if self._wake_at else 0, self._ask_on
        for handle in self._running:
            listens |= handle._listens
            if handle._asleep_until < wake_at:
                wake_at = handle._asleep_until
        self._wake_at, self._listens = wake_at, listens

    def _plan_next_asking(self, now: int, signals: int) -> None:
        ask_at, ask_on, running = NEVER, 0, self._running
        next_pass = self._pass_at_or_after(now + 1)
        for handle in self._handles:
            if handle.running:
                continue
            wakes_on = handle._wakes_on
            if wakes_on and not wakes_on & signals:
                ask_on |= wakes_on
                continue
            due = handle._lucky_tick
            # Only a pass can stop a goal that is in its way.
            if due >= ask_at or (running and self._blocked(handle)):
                continue
            if handle._ready_at > next_pass:
                due = self._lucky_tick(handle, self._pass_at_or_after(handle._ready_at))
            elif due < next_pass:
                due = self._lucky_tick(handle, next_pass)
            if due < ask_at:
                ask_at = due
        self._ask_at, self._ask_on = ask_at, ask_on

    def _pass_at_or_after(self, tick: int) -> int:
        return tick + -(tick + self._mob.runtime_id) % self._rate

    def _lucky_tick(self, handle: GoalHandle, earliest: int) -> int:
        """The first pass from `earliest` on in which the goal's dice come up."""
        if not handle._interval:
            return earliest
        if handle._lucky_tick < earliest:
            handle._lucky_tick = earliest + self._rate * self._failed_rolls(handle, earliest)
        return handle._lucky_tick

    def _failed_rolls(self, handle: GoalHandle, earliest: int) -> int:
        # Dice have no memory, so one geometric draw stands for all the rolls up to a success.
        chance = self._rate / handle._interval
        if chance >= 1:
            return 0
        return int(math.log(1.0 - self._mob.random.random()) / math.log1p(-chance))
