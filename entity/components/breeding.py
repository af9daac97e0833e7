"""Love, and the young that come of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from nbtlib import Compound, Int

from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.components.taming import TAMED, TRUSTING, feed, is_told_to_sit
from wildrock.entity.events import EntityBreed
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal

_HEARTS_EVERY = 20
_EXPERIENCE = (1, 7)


class Offspring(Component):
    """Bear young that are not simply its own type in the state "baby"."""

    def bear(self, mother: Mob, *others: Mob) -> Mob | None:
        raise NotImplementedError


def spawn_young(mother: Mob, *others: Mob) -> Mob | None:
    """A baby that takes after these parents, or None if its spawn is cancelled."""
    if (offspring := mother.get(Offspring)) is not None:
        return offspring.bear(mother, *others)
    breedable = mother.get(Breedable)
    inherits = breedable is None or breedable.inherit_tamed
    states = [name for name in (TAMED, TRUSTING) if inherits and name in mother.states]
    entities = mother.host.entities
    # By id where possible, so that it gets the behaviour that its type is registered with.
    kind = mother.identifier if mother.identifier in entities.registry else mother.type
    young = entities.spawn(
        kind, mother.position, yaw=mother.yaw, states=states, parents=(mother, *others)
    )
    if young.removed or not isinstance(young, Mob):
        return None
    if TAMED in states:
        young.owner_id = mother.owner_id
    return young


def give_birth(mother: Mob, father: Mob) -> Mob | None:
    """Their baby, whose `parent_ids` begin with the mother's. None if a handler cancels."""
    if not mother.host.events.publish(EntityBreed(mother=mother, father=father)):
        return None
    young = spawn_young(mother, father)
    if young is not None:
        young.animate(Animation.LOVE_HEARTS)
    return young


@dataclass(kw_only=True)
class Breedable(Component):
    """Fall in love when fed, once grown. The goal Breed then finds it a mate."""

    breed_items: Collection[str] = ()
    require_tame: bool = False
    require_full_health: bool = False
    allow_sitting: bool = False
    """Whether it may mate while it is told to sit."""
    inherit_tamed: bool = True
    """Whether its young are born with its owner, or its trust."""
    love_duration: int = 600
    breed_cooldown: int = 6000

    _love_ends_at = _rested_at = 0
    _in_love = False
    _stakes: ClassVar[tuple[str, ...]] = ("_love_ends_at", "_rested_at")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.breed_items = as_names(self.breed_items)

    @property
    def in_love(self) -> bool:
        return self._in_love

    def can_fall_in_love(self, mob: Mob) -> bool:
        return (
            not (self._in_love or mob.is_baby or mob.now < self._rested_at)
            and (mob._is_in(TAMED) or not self.require_tame)
            and (mob.health >= mob.max_health or not self.require_full_health)
        )

    def fall_in_love(self, mob: Mob) -> None:
        self._love_ends_at = mob.now + self.love_duration
        self._show_love(mob)

    def can_mate(self, mob: Mob) -> bool:
        return self._in_love and mob.alive and (self.allow_sitting or not is_told_to_sit(mob))

    def mate(self, mob: Mob, partner: Mob) -> Mob | None:
        """Bear the partner's young. Their love ends, but they need rest only if a baby comes."""
        young = give_birth(mob, partner)
        self._end_courtship(mob, partner, fruitful=young is not None)
        return young

    def start(self, mob: Mob) -> None:
        self._show_love(mob)

    def on_timer(self, mob: Mob) -> None:
        self._show_love(mob)

    def stop(self, mob: Mob) -> None:
        self._love_ends_at = 0
        self._show_love(mob)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        willing = player.holds(*self.breed_items) and self.can_fall_in_love(mob)
        return "action.interact.feed" if willing else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        feed(mob, player)
        self.fall_in_love(mob)
        return True

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        ends = {"InLove": self._love_ends_at, "BreedCooldown": self._rested_at}
        return {name: Int(max(0, tick - mob.now)) for name, tick in ends.items()}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        self._love_ends_at = mob.now + int(record.get("InLove", 0))
        self._rested_at = mob.now + int(record.get("BreedCooldown", 0))

    def _end_courtship(self, mob: Mob, partner: Mob, *, fruitful: bool) -> None:
        for parent in (mob, partner):
            if (breedable := parent.get(Breedable)) is not None:
                breedable.stop(parent)
                if fruitful:
                    breedable._rested_at = mob.now + breedable.breed_cooldown
        if fruitful and mob.host.rules.do_mob_loot:
            mob.host.entities.drop_experience(self._experience(mob), mob.position)

    def _experience(self, mob: Mob) -> int:
        return mob.random.randint(*_EXPERIENCE)

    def _show_love(self, mob: Mob) -> None:
        left = self._love_ends_at - mob.now
        if left > 0:
            mob.animate(Animation.LOVE_HEARTS)
            self.set_timer(mob, min(left, _HEARTS_EVERY))
        if self._in_love != (left > 0):
            self._in_love = left > 0
            mob.set_flag(Flag.IN_LOVE, self._in_love)
            mob.senses.set_signal(Signal.IN_LOVE, self._in_love)
