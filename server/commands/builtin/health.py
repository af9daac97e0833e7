"""effect and damage."""

from typing import Annotated, Literal

from wildrock.entity import Actor, Cause, Damage, Effect, EffectType
from wildrock.entity.combat.effects import MAX_LEVEL, MAX_TICKS
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.parameters import Choice, Range, Target, Targets

EFFECT = Command("effect", "Give or remove status effects.", Access.CHEATS)
DAMAGE = Command("damage", "Hurt players and entities.", Access.CHEATS)
COMMANDS = (EFFECT, DAMAGE)

_Effect = Annotated[EffectType, Choice.of(EffectType, "Effect")]
_Seconds = Annotated[int, Range(0, 1_000_000)]
_Amplifier = Annotated[int, Range(0, MAX_LEVEL - 1)]
_Cause = Annotated[Cause, Choice.of(Cause, "DamageCause")]
_Amount = Annotated[float, Range(0)]


@EFFECT.overload
def clear_effects(
    context: Context, target: Targets, _: Literal["clear"], effect: _Effect | None = None
) -> None:
    def loses(actor: Actor) -> bool:
        lost = [each.type for each in actor.active_effects() if effect in (None, each.type)]
        for effect_type in lost:
            actor.remove_effect(effect_type)
        return bool(lost)

    what = "all effects" if effect is None else effect.name.lower()
    done = f"Took {what} from {{}}."
    context.report_each(target, loses, done=done, failed="There is nothing to take from {}.")


@EFFECT.overload
def give_effect(
    context: Context,
    target: Targets,
    effect: _Effect,
    seconds: _Seconds = 30,
    amplifier: _Amplifier = 0,
    hide_particles: bool = False,
) -> None:
    if seconds == 0:
        clear_effects(context, target, "clear", effect)
    else:
        _give(context, target, effect, seconds * TICKS_PER_SECOND, amplifier, hide_particles)


@EFFECT.overload
def give_endless_effect(
    context: Context,
    target: Targets,
    effect: _Effect,
    _: Literal["infinite"],
    amplifier: _Amplifier = 0,
    hide_particles: bool = False,
) -> None:
    _give(context, target, effect, MAX_TICKS, amplifier, hide_particles)


@DAMAGE.overload
def damage(context: Context, target: Targets, amount: _Amount, cause: _Cause = Cause.NONE) -> None:
    _hurt(context, target, Damage(amount, cause))


@DAMAGE.overload
def damage_by(
    context: Context,
    target: Targets,
    amount: _Amount,
    cause: _Cause,
    _: Literal["entity"],
    damager: Target,
) -> None:
    source = damager.position if cause in (Cause.ENTITY_ATTACK, Cause.PROJECTILE) else None
    _hurt(context, target, Damage(amount, cause, attacker=damager, knockback_from=source))


def _give(
    context: Context, actors: Targets, kind: EffectType, ticks: int, amplifier: int, hidden: bool
) -> None:
    effect = Effect(kind, ticks, level=amplifier + 1, particles=not hidden)
    context.report_each(
        actors,
        lambda actor: actor.add_effect(effect),
        done=f"Gave {kind.name.lower()} {effect.level} to {{}}.",
        failed="No effect on {}: immune, or under a stronger or longer one.",
    )


def _hurt(context: Context, actors: Targets, blow: Damage) -> None:
    context.report_each(
        actors, lambda actor: actor.hurt(blow), done="Hurt {}.", failed="Could not hurt {}."
    )
