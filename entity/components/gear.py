"""The weapons and armour that monsters turn up with."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random

from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.equipment import Slot
from wildrock.entity.loot import LootContext
from wildrock.entity.mob import Mob
from wildrock.world.items import ItemStack, full_name
from wildrock.world.rules import Difficulty

_MATERIALS = ("leather", "copper", "golden", "chainmail", "iron", "diamond")
_COMMON_MATERIALS, _UPGRADES, _UPGRADE_CHANCE = 3, 3, 0.1087
_SUIT = {Slot.HEAD: "helmet", Slot.CHEST: "chestplate", Slot.LEGS: "leggings", Slot.FEET: "boots"}
_NEXT_PIECE_CHANCE, _NEXT_PIECE_CHANCE_ON_HARD = 0.5, 0.6
_SHARE_OF_CHANCE = {Difficulty.NORMAL: 0.5, Difficulty.HARD: 1.0}
"""It stands in for the game's regional difficulty, which grows as a place is lived in."""
_EXPERIENCE_PER_PIECE = (1, 3)


@dataclass(kw_only=True)
class RandomGear(Component):
    """Sometimes spawn armed or armoured: half as often on normal as on hard, and never on easy."""

    weapons: Mapping[str, float] = field(default_factory=dict)
    """Items, and their weights."""
    weapon_chance: float = 0.05
    armour_chance: float = 0.15

    def on_spawn(self, mob: Mob) -> None:
        for slot, stack in self._draw(mob.random, mob.host.difficulty):
            mob.equipment[slot] = stack

    def _draw(self, dice: Random, difficulty: Difficulty) -> Iterator[tuple[Slot, ItemStack]]:
        share = _SHARE_OF_CHANCE.get(difficulty, 0.0)
        if self.weapons and dice.random() < share * self.weapon_chance:
            (weapon,) = dice.choices(list(self.weapons), list(self.weapons.values()))
            yield Slot.HAND, ItemStack(full_name(weapon))
        if dice.random() < share * self.armour_chance:
            yield from _suit(dice, hard=difficulty is Difficulty.HARD)

    def on_death(self, mob: Mob, damage: Damage) -> None:
        """Each thing that it carries is worth a little more experience."""
        context = LootContext(victim=mob, damage=damage, random=mob.random)
        if context.killed_by_player and mob.host.rules.do_mob_loot:
            bonus = sum(mob.random.randint(*_EXPERIENCE_PER_PIECE) for _ in mob.equipment)
            mob.host.entities.drop_experience(bonus, mob.position)


def _suit(dice: Random, *, hard: bool) -> Iterator[tuple[Slot, ItemStack]]:
    """From the helmet down, all of one material."""
    upgrades = sum(dice.random() < _UPGRADE_CHANCE for _ in range(_UPGRADES))
    material = _MATERIALS[dice.randrange(_COMMON_MATERIALS) + upgrades]
    for slot, piece in _SUIT.items():
        yield slot, ItemStack(f"minecraft:{material}_{piece}")
        if dice.random() >= (_NEXT_PIECE_CHANCE_ON_HARD if hard else _NEXT_PIECE_CHANCE):
            break
