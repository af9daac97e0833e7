"""The specification of goal selection: ask everything, every time. Ours must act the same."""

from dataclasses import dataclass


@dataclass(eq=False)
class Entry:
    goal: object
    priority: float
    hold_priority: float
    running: bool = False
    ready_at: int = 0


class PollingSelector:
    def __init__(self, mob, rate, dice):
        """`dice(goal, tick)` says whether a goal with an interval is lucky in that pass."""
        self.mob, self.rate, self.dice = mob, rate, dice
        self.entries = []

    def add(self, priority, goal, hold_priority):
        self.entries.append(Entry(goal, priority, hold_priority))
        self.entries.sort(key=lambda entry: entry.priority)

    def tick(self, now, signals, just_hurt):
        for entry in self.entries:
            if entry.running and not entry.goal.can_continue(self.mob):
                self.stop(entry, now)
        scheduled = (now + self.mob.runtime_id) % self.rate == 0
        if scheduled or just_hurt:
            for entry in self.entries:
                self.consider(entry, now, signals, scheduled)
        for entry in self.entries:
            if entry.running:
                entry.goal.tick(self.mob)

    def consider(self, entry, now, signals, scheduled):
        goal = entry.goal
        rivals = [e for e in self.entries if e.running and e.goal.controls & goal.controls]
        if entry.running or now < entry.ready_at:
            return
        if any(rival.hold_priority <= entry.priority for rival in rivals):
            return
        if goal.wakes_on and not goal.wakes_on & signals:
            return
        if goal.interval and not (scheduled and self.dice(goal, now)):
            return
        if goal.can_start(self.mob):
            for rival in rivals:
                self.stop(rival, now)
            entry.running = True
            goal.start(self.mob)

    def stop(self, entry, now):
        entry.running, entry.ready_at = False, now + entry.goal.cooldown
        entry.goal.stop(self.mob)
