"""Components that fire events as time passes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.entity import Component, Mob
from wildrock.plugins.addons.components.reactive.shared import POLL_TICKS, Countdown
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters.trigger import Case, Trigger
from wildrock.plugins.addons.translators import Translators

TIMERS = Translators()


@dataclass(kw_only=True)
class Timer(Countdown):
    span: tuple[int, int]
    choices: Sequence[tuple[int, float]] = ()
    """Ticks and their weights, which take the place of the span."""
    looping: bool
    event: Trigger

    def delay(self, mob: Mob) -> int:
        if self.choices:
            return mob.random.choices(self.choices, [weight for _, weight in self.choices])[0][0]
        return mob.random.randint(*self.span)

    def on_timer(self, mob: Mob) -> None:
        if self.looping:
            self.restart(mob)
        self.event.fire(mob)


class AttackCooldown(Timer):
    """While a mob has one, it takes no target."""

    def start(self, mob: Mob) -> None:
        super().start(mob)
        mob.target = None

    def on_target(self, mob: Mob, target: object) -> None:
        if target is not None and self.ticks_left(mob) is not None:
            mob.target = None


@TIMERS("timer")
def _timer(fields: Fields) -> Timer:
    least, most = fields.tick_span("time", 0)
    choices = [
        (choice.ticks("value"), choice.number("weight", 1, 0))
        for choice in fields.children("random_time_choices", "value")
    ]
    return Timer(
        span=(least, most if fields.flag("randomInterval|random_interval", True) else least),
        choices=tuple((ticks, weight) for ticks, weight in choices if weight),
        looping=fields.flag("looping", True),
        event=fields.trigger("time_down_event"),
    )


@TIMERS("attack_cooldown")
def _attack_cooldown(fields: Fields) -> AttackCooldown:
    return AttackCooldown(
        span=fields.tick_span("attack_cooldown_time", (0, 1)),
        looping=False,
        event=fields.trigger("attack_cooldown_complete_event"),
    )


@dataclass(kw_only=True)
class Scheduler(Component):
    """Fire the first entry whose filter passes, whenever that is not the one it last fired."""

    entries: Trigger
    delay: tuple[int, int]
    _current: Case | None = None

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, max(1, mob.random.randint(*self.delay)))

    def on_timer(self, mob: Mob) -> None:
        self.set_timer(mob, max(POLL_TICKS, mob.random.randint(*self.delay)))
        due = next((case for case in self.entries.cases if case.filter.test(mob)), None)
        before, self._current = self._current, due
        if due is not None and due is not before:
            due.act(mob)


@TIMERS("scheduler")
def _scheduler(fields: Fields) -> Scheduler:
    least, most = sorted((fields.ticks("min_delay_secs", 0), fields.ticks("max_delay_secs", 0)))
    return Scheduler(entries=fields.trigger("scheduled_events"), delay=(least, most))
