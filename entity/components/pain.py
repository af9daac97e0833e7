"""Remembering the last harm, for goals that care what caused it."""

from dataclasses import dataclass, field

from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal


@dataclass(kw_only=True)
class Pain(Component):
    """Keep the last `damage` that it survived for a while, during which IN_PAIN holds."""

    duration: int = 100
    damage: Damage | None = field(default=None, init=False)
    felt_at: int = field(default=0, init=False)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        self.damage, self.felt_at = damage, mob.now
        mob.senses.set_signal(Signal.IN_PAIN, True)
        self.set_timer(mob, self.duration)

    def on_timer(self, mob: Mob) -> None:
        self.stop(mob)

    def stop(self, mob: Mob) -> None:
        self.damage = None
        if mob.alive:
            mob.senses.set_signal(Signal.IN_PAIN, False)
