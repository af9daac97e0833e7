"""Goals that throw and drink potions."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.combat.potions import Potion
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.combat import RangedAttack
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.items import ItemStack

_BOTTLE = "minecraft:potion"


@dataclass(frozen=True)
class PotionChoice:
    """A potion, and when to use it. It is never wasted on one who has its effects already."""

    potion: Potion
    _: KW_ONLY
    when: Callable[[Mob, Actor], bool] | None = None
    """A test of the mob and of whoever would get the potion."""
    chance: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "potion", Potion(self.potion))
        if not 0 <= self.chance <= 1:
            raise ValueError(f"a chance is from 0 to 1, not {self.chance}")


def _checked(choices: Sequence[PotionChoice]) -> tuple[PotionChoice, ...]:
    for choice in choices:
        if not isinstance(choice, PotionChoice):
            raise TypeError(f"expected PotionChoice(...), not {choice!r}")
    return tuple(choices)


def _choose(choices: Sequence[PotionChoice], mob: Mob, taker: Actor) -> Potion | None:
    for choice in choices:
        if any(taker.effect_level(effect.type) for effect in choice.potion.effects):
            continue
        if (choice.when is None or choice.when(mob, taker)) and mob.random.random() < choice.chance:
            return choice.potion
    return None


@dataclass(kw_only=True)
class ThrowPotion(RangedAttack):
    """Get within range of the target, and lob the first splash potion that suits."""

    projectile: str = SplashPotionBehaviour.identifier
    power: float = 0.75
    potions: Sequence[PotionChoice] = (PotionChoice(Potion.HARMING),)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.potions = _checked(self.potions)

    def shoot(self, mob: Mob, victim: Actor) -> None:
        if (potion := _choose(self.potions, mob, victim)) is not None:
            flask = SplashPotionBehaviour(
                identifier=self.projectile, potion=potion, launch_sound=None
            )
            mob.shoot(flask, victim, speed=self.power, spread=self.spread(mob))
            mob.make_sound("throw")


@dataclass(kw_only=True)
class DrinkPotion(Goal):
    """Stop to drink the first potion that suits, when in trouble or with a player near."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = (
        Signal.HURT | Signal.ON_FIRE | Signal.IN_WATER | Signal.HAS_TARGET | Signal.PLAYER_NEAR
    )
    potions: Sequence[PotionChoice] = ()
    duration: int = 32
    interval: float = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        self.potions = _checked(self.potions)

    def can_start(self, mob: Mob) -> bool:
        self._potion = _choose(self.potions, mob, mob)
        return self._potion is not None

    def start(self, mob: Mob) -> None:
        assert self._potion is not None
        self._empty_at = mob.now + self.duration
        held = mob.equipment[Slot.HAND]
        # A bottle in its hand is one that a crash left there.
        self._put_away = None if held and held.name == _BOTTLE else held
        self._drop_chance = mob.equipment.drop_chance(Slot.HAND)
        mob.equipment.put(Slot.HAND, ItemStack(_BOTTLE, meta=int(self._potion)), drop_chance=0)
        mob.set_flag(Flag.USING_ITEM)
        mob.make_sound("drink")

    def can_continue(self, mob: Mob) -> bool:
        return self._potion is not None

    def tick(self, mob: Mob) -> Sleep | None:
        if self._potion is None or mob.now < self._empty_at:
            return Sleep(self._empty_at - mob.now)
        for effect in self._potion.effects:
            mob.add_effect(effect)
        mob.animate(Animation.WITCH_HAT_MAGIC)
        self._potion = None
        return None

    def stop(self, mob: Mob) -> None:
        mob.equipment.put(Slot.HAND, self._put_away, drop_chance=self._drop_chance)
        mob.set_flag(Flag.USING_ITEM, False)
