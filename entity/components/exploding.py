"""A charge of gunpowder, and what sets it off."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.events import RemovalReason
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor

IGNITED = "ignited"
"""The state in which a fuse burns whatever happens."""

_MOST_POWER = 32.0


@dataclass(kw_only=True)
class Explode(Component):
    """Blow up when its fuse has burnt down. Swell lights it, and so does the state "ignited"."""

    power: float = 3.0
    fuse_length: int = 30
    causes_fire: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.power <= _MOST_POWER:
            raise ValueError(f"power is above 0 and at most {_MOST_POWER:g}, not {self.power}")

    def light(self, mob: Mob) -> None:
        """A fuse that is burning already is left alone."""
        if self.ticks_left(mob) is None:
            self.set_timer(mob, self.fuse_length)
            mob.set_flag(Flag.IGNITED)  # Clients do the swelling and flashing.
            mob.make_sound("fuse")

    def put_out(self, mob: Mob) -> None:
        if IGNITED not in mob.states:
            self.stop(mob)

    def start(self, mob: Mob) -> None:
        if IGNITED in mob.states:
            self.light(mob)

    def stop(self, mob: Mob) -> None:
        self.cancel_timer()
        mob.set_flag(Flag.IGNITED, False)

    def on_timer(self, mob: Mob) -> None:
        griefs = mob.host.rules.mob_griefing
        mob.host.explode(
            mob.position,
            self.power,
            source=mob,
            breaks_blocks=griefs,
            causes_fire=griefs and self.causes_fire,
        )
        mob.remove(RemovalReason.SPENT)


@dataclass(kw_only=True)
class Ignitable(Component):
    """Enter the state "ignited" when a player sets light to it."""

    items: Collection[str] = ("flint_and_steel",)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.items = as_names(self.items)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        ready = IGNITED not in mob.states and player.holds(*self.items)
        return "action.interact.creeper" if ready else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        player.wear_held()
        mob.play_sound("fire.ignite")
        mob.enter(IGNITED)
        if charge := mob.get(Explode):
            charge.light(mob)
        return True
