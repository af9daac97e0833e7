"""Taking a target, losing it, and staying angry with it.

These act a tick after the target changes. A goal is setting it at that moment, and the event may
well take that very goal away.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wildrock.entity import Actor, Component, Damage, Flag, Mob
from wildrock.plugins.addons.components.reactive.shared import FARTHEST
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter, Scene
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.translators import Translators
from wildrock.plugins.addons.values import LARGEST, to_ticks

ANGER = Translators()


@dataclass(kw_only=True)
class OnTargetAcquired(Component):
    trigger: Trigger

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        if target is not None:
            self.set_timer(mob, 1)

    def on_timer(self, mob: Mob) -> None:
        if (target := mob.target) is not None:
            self.trigger.fire(mob, target)
            if anger := mob.get(Anger):
                anger.turn_on(mob, target)


@dataclass(kw_only=True)
class OnTargetEscape(Component):
    trigger: Trigger
    _last: Actor | None = None

    def start(self, mob: Mob) -> None:
        self._last = mob.target

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        self._last = target or self._last
        if target is None:
            self.set_timer(mob, 2)  # After anger has had its chance to take the target back.

    def on_timer(self, mob: Mob) -> None:
        if mob.target is None and (lost := self._last) is not None:
            self._last = None
            self.trigger.fire(mob, lost, Scene(target=lost))


@dataclass(kw_only=True)
class OnFriendlyAnger(Component):
    trigger: Trigger


@dataclass(kw_only=True)
class Anger(Component):
    """Keep after one foe for a time, whichever goals come and go, and perhaps call for help."""

    duration: tuple[int, int] | None
    """None never calms down by itself."""
    calm_event: Trigger
    filter: Filter
    sound: str
    sound_interval: tuple[int, int]
    calls_at_first: bool
    calls_on_attack: bool
    calls_when_hurt: bool
    calls_when_dying: bool
    call_range: float
    call_families: Sequence[str]
    call_filter: Filter

    _foe: Actor | None = None
    _calm_at: float | None = None
    """None until it starts, and once it is calm."""
    _sound_at: int = 0
    _call_due: bool = False
    _stakes = ()

    def start(self, mob: Mob) -> None:
        if self._calm_at is None:
            self.restart(mob)
        mob.set_flag(Flag.ANGRY)
        self.set_timer(mob, 1)

    def restart(self, mob: Mob) -> None:
        self._calm_at = mob.now + mob.random.randint(*self.duration) if self.duration else math.inf
        self._call_due = self.calls_at_first
        mob.set_flag(Flag.ANGRY)
        self.turn_on(mob, mob.target or mob.attacker)

    def stop(self, mob: Mob) -> None:
        foe, self._foe, self._calm_at = self._foe, None, None
        self.cancel_timer()
        if (successor := mob.get(Anger)) is None or successor is self:
            mob.set_flag(Flag.ANGRY, False)
            if mob.target is foe:
                mob.target = None

    def turn_on(self, mob: Mob, foe: Actor | None) -> None:
        if self._calm_at is not None:
            if foe is not None and self.filter.test(mob, foe):
                self._foe = foe
            self.set_timer(mob, 1)

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        self.turn_on(mob, target)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        self._call_due |= self.calls_when_hurt
        self.turn_on(mob, mob.target or damage.attacker)

    def on_attack(self, mob: Mob, victim: Actor) -> None:
        self._call_due |= self.calls_on_attack
        self.turn_on(mob, victim)

    def on_death(self, mob: Mob, damage: Damage) -> None:
        if self.calls_when_dying and damage.attacker is not None:
            self._call(mob, damage.attacker)

    def on_timer(self, mob: Mob) -> None:
        if (calm_at := self._calm_at) is None:
            return
        if mob.now >= calm_at:
            self.stop(mob)
            self.calm_event.fire(mob)
            return
        foe = self._foe
        if foe is not None and mob.can_target(foe) and mob.distance_to(foe) <= mob.follow_range:
            mob.target = mob.target or foe
            if self._call_due:
                self._call_due = False
                self._call(mob, foe)
        if self.sound and mob.now >= self._sound_at:
            mob.make_sound(self.sound)
            self._sound_at = mob.now + max(1, mob.random.randint(*self.sound_interval))
        self.set_timer(mob, min(calm_at, self._sound_at if self.sound else math.inf) - mob.now)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"ticks_left": min(LARGEST, (self._calm_at or 0) - mob.now)}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._calm_at = mob.now + state.get("ticks_left", 0)

    def _call(self, mob: Mob, foe: Actor) -> None:
        for friend in mob.senses.nearby(self.call_range, self.call_families or mob.families):
            kin = self.call_families or friend.identifier == mob.identifier
            if not (kin and isinstance(friend, Mob) and friend.target is None):
                continue
            if friend is not foe and self.call_filter.test(friend, mob):
                if listener := friend.get(OnFriendlyAnger):
                    listener.trigger.fire(friend, mob)
                if friend.can_target(foe):
                    friend.target = foe


@ANGER("angry")
def _angry(fields: Fields) -> Anger:
    seconds, delta = fields.number("duration", 25), fields.number("duration_delta", 0, 0)
    calls = fields.flag("broadcast_anger|broadcastAnger")
    return Anger(
        duration=None if seconds < 0 else (to_ticks(seconds - delta), to_ticks(seconds + delta)),
        calm_event=fields.trigger("calm_event"),
        filter=fields.filter(),
        sound=fields.text("angry_sound", ""),
        sound_interval=fields.tick_span("sound_interval", (2, 5)),
        calls_at_first=calls,
        calls_on_attack=fields.flag("broadcast_anger_on_attack"),
        calls_when_hurt=fields.flag("broadcast_anger_on_being_attacked"),
        calls_when_dying=fields.flag("broadcast_anger_when_dying", True) and calls,
        call_range=fields.number("broadcast_range|broadcastRange", 20, 0, FARTHEST),
        call_families=fields.texts("broadcast_targets"),
        call_filter=fields.filter("broadcast_filters"),
    )


@ANGER("on_target_acquired")
def _on_target_acquired(fields: Fields) -> OnTargetAcquired | None:
    return OnTargetAcquired(trigger=trigger) if (trigger := fields.as_trigger()) else None


@ANGER("on_target_escape")
def _on_target_escape(fields: Fields) -> OnTargetEscape | None:
    return OnTargetEscape(trigger=trigger) if (trigger := fields.as_trigger()) else None


@ANGER("on_friendly_anger")
def _on_friendly_anger(fields: Fields) -> OnFriendlyAnger:
    return OnFriendlyAnger(trigger=fields.as_trigger())
