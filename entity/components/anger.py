"""Showing that it means to fight."""

from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob

ANGRY = "angry"


@dataclass(kw_only=True)
class Angry(Component):
    """Be in the state "angry" while it has a target, and in time calm down and drop that."""

    duration: int = 500
    """Each blow that it takes starts this again."""

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        if target is None:
            self.stop(mob)
        else:
            mob.enter(ANGRY)
            self.set_timer(mob, self.duration)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        self.on_target(mob, mob.target)

    def on_timer(self, mob: Mob) -> None:
        mob.target = None

    def stop(self, mob: Mob) -> None:
        self.cancel_timer()
        mob.leave(ANGRY)
