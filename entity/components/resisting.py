"""Taking some kinds of harm differently."""

from dataclasses import dataclass, replace

from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob


@dataclass(kw_only=True)
class DamageSensor(Component):
    """Scale the damage of one cause, or enter a state because of it."""

    cause: Cause
    damage_multiplier: float = 1.0
    """At 0 it does not even flinch."""
    enters: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.cause = Cause(self.cause)

    def adjust_damage(self, mob: Mob, damage: Damage) -> Damage | None:
        if damage.cause is not self.cause:
            return damage
        if self.enters:
            mob.enter(self.enters)
        if not self.damage_multiplier:
            return None
        return replace(damage, amount=damage.amount * self.damage_multiplier)
