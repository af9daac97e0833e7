"""Food that an animal takes and should not."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.checks import as_names
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.component import Component
from wildrock.entity.components.taming import feed
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor


@dataclass(kw_only=True)
class Poisonable(Component):
    """Eat some items from a player's hand, and be fatally poisoned by them."""

    items: Collection[str] = ()
    duration: int = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = as_names(self.items)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.feed" if player.holds(*self.items) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        feed(mob, player)
        mob.add_effect(Effect(EffectType.FATAL_POISON, self.duration))
        return True
