"""How a blow lands: immunity, the event, blame, knockback and the loss of health."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import Animation, HealthChanged
from wildrock.entity.combat.damage import UNAVOIDABLE_CAUSES, Damage
from wildrock.entity.events import EntityHurt

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor

IMMUNITY_TICKS = 10


def land(victim: Actor, damage: Damage) -> bool:
    amount = victim._vulnerability_to(damage)
    if amount is None:
        return False
    unavoidable = damage.cause in UNAVOIDABLE_CAUSES
    recovering = not unavoidable and victim.now < victim._columns.immune_until[victim._row]
    if recovering and amount <= victim._last_blow:
        return False
    loss = amount - victim._last_blow if recovering else amount
    event = EntityHurt(victim=victim, amount=loss, cause=damage.cause, attacker=damage.attacker)
    if not _handlers_allow(victim, event) or not victim.alive:
        return False

    victim._last_blow = amount
    victim._columns.idle_ticks[victim._row] = 0
    if damage.attacker is not None and damage.attacker is not victim:
        victim._blame(damage.attacker)
        damage.attacker.last_victim, damage.attacker.struck_at = victim, victim.now
    victim._struck(damage)
    if not recovering:
        _flinch(victim, damage)
    _lose_health(victim, max(0.0, event.amount), fatal=damage.fatal)
    if victim._health > 0:
        victim._survived(damage)
    else:
        victim._die(damage)
    return True


def _handlers_allow(victim: Actor, event: EntityHurt) -> bool:
    # Two victims whose handlers hit back would otherwise trade blows until the stack ran out.
    if victim._asking_about_a_blow:
        return event.cause in UNAVOIDABLE_CAUSES
    victim._asking_about_a_blow = True
    try:
        return victim.host.events.publish(event)
    finally:
        victim._asking_about_a_blow = False


def _flinch(victim: Actor, damage: Damage) -> None:
    victim._columns.immune_until[victim._row] = victim.now + IMMUNITY_TICKS
    if victim._hittable:
        victim.animate(Animation.HURT)
    if damage.knockback_from is not None and (power := victim._knockback()):
        away = (victim.position - damage.knockback_from)._replace(y=0.0).normalized()
        victim.impulse((away + (0.0, 1.0, 0.0)) * power)


def _lose_health(victim: Actor, amount: float, *, fatal: bool) -> None:
    absorbed = min(amount, victim.absorption)
    victim.absorption -= absorbed
    floor = 0.0 if fatal else min(1.0, victim._health)
    victim._health = max(floor, victim._health - (amount - absorbed))
    victim.host._report(HealthChanged(victim))
