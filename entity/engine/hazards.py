"""The consequences of what the kernels noticed: falls, fire, want of air, and despawning."""

import math

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.reports import Animation, FlagsChanged
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.events import RemovalReason
from wildrock.entity.kernels import body
from wildrock.entity.kernels.gaits import HOP_HEIGHT
from wildrock.entity.kernels.physics import SAFE_FALL

_HARM = (
    (body.IN_VOID, Damage(4, Cause.VOID)),
    (body.TOUCHED_LAVA, Damage(4, Cause.LAVA)),
    (body.TOUCHED_FIRE, Damage(1, Cause.FIRE)),
    (body.TOUCHED_HAZARD, Damage(1, Cause.CONTACT)),
    (body.DROWNED, Damage(2, Cause.DROWNING)),
    (body.SMOTHERED, Damage(1, Cause.SUFFOCATION)),
    (body.BURNED, Damage(1, Cause.FIRE_TICK)),
)
_ROUNDING = 1e-3
"""Keeps a fall of exactly 4 blocks, summed from floats, from counting as a little more."""


def act_on_notices(actor: Actor) -> None:
    columns, row = actor._columns, actor._row
    notices, columns.notices[row] = columns.notices[row], 0
    if notices & body.UNWANTED and isinstance(actor, Entity):
        actor.remove(RemovalReason.DESPAWNED)
        return
    if notices & body.LOOK_CHANGED:
        actor.host._report(FlagsChanged(actor))
    if notices & body.HOPPED:
        actor.animate(Animation.JUMP)
    if notices & body.FLOPPED:
        actor.play_sound("mob.fish.flop")
    if notices & body.LANDED_HARD:
        safe = SAFE_FALL + actor.effect_level(EffectType.JUMP_BOOST)
        if columns.gait[row] == body.HOPS:
            safe += HOP_HEIGHT  # It leaves a ledge that its path calls safe from the top of a hop.
        amount = math.ceil(columns.landed_from[row] - safe - _ROUNDING)
        if amount > 0:
            actor.hurt(Damage(amount, Cause.FALL))
    if notices & body.BURNED and actor.host.rains_at(actor.eye_position):
        actor.fire_ticks = 0
        notices &= ~body.BURNED
    for notice, damage in _HARM:
        if notices & notice:
            actor.hurt(damage)
