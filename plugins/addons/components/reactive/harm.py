"""Components about the harm that a mob takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wildrock.entity import Cause, Component, Damage, Mob, PlayerActor, Signal
from wildrock.plugins.addons.components.reactive.shared import Countdown, Polled, gate_of
from wildrock.plugins.addons.components.reading import read_cause
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter, Scene
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.names import cause_named
from wildrock.plugins.addons.translators import Translators

HARM = Translators()

_LAVA = Damage(4, Cause.LAVA)
"""What the engine deals to anything in lava, unasked."""
_SHARES = {
    "yes": 1.0, "true": 1.0, "no_but_side_effects_apply": 0.0,
    "no": None, "false": None, "no_but_entity_effects_apply": None,
}  # fmt: skip


class _Reaction(NamedTuple):
    causes: frozenset[Cause | None]
    on_damage: Trigger
    share: float | None
    """Of the damage, that lands. At 0 the blow still knocks it back, and at None it does not."""
    modifier: float
    sound: str


@dataclass(kw_only=True)
class DamageTriggers(Component):
    """The first reaction that fits a blow decides it."""

    reactions: Sequence[_Reaction]

    def adjust_damage(self, mob: Mob, damage: Damage) -> Damage | None:
        scene = Scene(damage=damage)
        for causes, on_damage, share, modifier, sound in self.reactions:
            if damage.cause not in causes:
                continue
            if on_damage and not on_damage.fire(mob, damage.attacker, scene):
                continue
            if sound:
                mob.make_sound(sound)
            if share is None:
                return None
            return replace(damage, amount=share and max(0.0, damage.amount * share + modifier))
        return damage


@HARM("damage_sensor")
def _damage_sensor(fields: Fields) -> DamageTriggers:
    # The oldest files give the triggers, or the one trigger, with nothing around them.
    bare = bool(fields.keys()) and "triggers|value" not in fields
    entries = [fields] if bare else fields.children("triggers|value")
    return DamageTriggers(reactions=tuple(map(_reaction, entries)))


def _reaction(fields: Fields) -> _Reaction:
    cause, deals = fields.text("cause", "all"), str(fields.raw("deals_damage", "yes")).lower()
    if deals not in _SHARES:
        raise fields.bad("deals_damage", "yes or no")
    share, multiplier = _SHARES[deals], fields.number("damage_multiplier", 1, 0)
    return _Reaction(
        causes=frozenset(Cause if cause.lower() == "all" else [cause_named(cause)]),
        on_damage=fields.trigger("on_damage"),
        share=share and share * multiplier,
        modifier=fields.number("damage_modifier", 0),
        sound=fields.text("on_damage_sound_event", ""),
    )


@dataclass(kw_only=True)
class HurtOnCondition(Polled):
    """It looks as often as a blow can land."""

    conditions: Sequence[tuple[Filter, Damage]]
    gate: Signal

    def poll(self, mob: Mob) -> None:
        self.set_timer(mob, self.every)  # In step with its own immunity, not with the crowd.
        for condition, damage in self.conditions:
            if condition.test(mob):
                mob.hurt(damage)


@HARM("hurt_on_condition")
def _hurt_on_condition(fields: Fields) -> HurtOnCondition | None:
    conditions = []
    for entry in fields.children("damage_conditions"):
        condition = entry.filter()
        damage = Damage(entry.number("damage_per_tick", 1, 0), read_cause(entry, Cause.NONE))
        in_lava = condition.only_signals and condition.signals is Signal.IN_LAVA
        if in_lava and damage.amount < _LAVA.amount:
            entry.unsupported("damage_per_tick")
        elif not (condition.never or (in_lava and damage == _LAVA)):
            conditions.append((condition, damage))
    gate = gate_of(condition for condition, _ in conditions)
    return HurtOnCondition(conditions=tuple(conditions), gate=gate) if conditions else None


@dataclass(kw_only=True)
class DamageOverTime(Countdown):
    amount: float
    interval: int

    def delay(self, mob: Mob) -> int:
        return self.interval

    def on_timer(self, mob: Mob) -> None:
        self.restart(mob)
        mob.hurt(Damage(self.amount, Cause.NONE))


@HARM("damage_over_time")
def _damage_over_time(fields: Fields) -> DamageOverTime:
    amount = fields.number("damage_per_hurt", 1, 0)
    return DamageOverTime(amount=amount, interval=fields.ticks("time_between_hurt", 0))


@dataclass(kw_only=True)
class OnHurt(Component):
    trigger: Trigger
    by_players_only: bool

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        if not self.by_players_only or isinstance(damage.attacker, PlayerActor):
            self.trigger.fire(mob, damage.attacker, Scene(damage=damage))


@dataclass(kw_only=True)
class OnDeath(Component):
    trigger: Trigger

    def on_death(self, mob: Mob, damage: Damage) -> None:
        self.trigger.fire(mob, damage.attacker, Scene(damage=damage))


@HARM("on_hurt", "on_hurt_by_player")
def _on_hurt(fields: Fields) -> OnHurt:
    return OnHurt(trigger=fields.as_trigger(), by_players_only=fields.name.endswith("player"))


@HARM("on_death")
def _on_death(fields: Fields) -> OnDeath:
    return OnDeath(trigger=fields.as_trigger())
