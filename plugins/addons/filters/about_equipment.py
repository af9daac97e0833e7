"""The tests of what an actor holds, wears and carries."""

from collections.abc import Callable, Iterable

from wildrock.entity.actor import Actor
from wildrock.entity.equipment import Slot
from wildrock.plugins.addons import facts
from wildrock.plugins.addons.filters.questions import Asked, Check, Question, Whether, matching
from wildrock.plugins.addons.filters.subjects import FilterError
from wildrock.plugins.addons.names import item_matcher
from wildrock.world.enchantments import Enchantment, enchantment_level
from wildrock.world.item_nbt import damage_of
from wildrock.world.items import ItemStack

_Stacks = Callable[[Actor], list[ItemStack | None]]

_DOMAINS: dict[str, tuple[Slot, ...]] = {
    "any": tuple(Slot), "hand": (Slot.HAND, Slot.OFFHAND), "main_hand": (Slot.HAND,),
    "armor": (*facts.ARMOUR, Slot.BODY), "head": (Slot.HEAD,), "torso": (Slot.CHEST,),
    "leg": (Slot.LEGS,), "feet": (Slot.FEET,), "body": (Slot.BODY,), "inventory": (),
}  # fmt: skip
_RANGED_WEAPONS = frozenset({"minecraft:bow", "minecraft:crossbow", "minecraft:trident"})


def _stacks_in(domain: object) -> _Stacks:
    name = "any" if domain is None else str(domain).lower()
    if name not in _DOMAINS:
        raise FilterError(f"a place for equipment is one of {', '.join(_DOMAINS)}, not {domain!r}")
    slots = _DOMAINS[name]
    if name in ("any", "inventory"):
        return lambda actor: [facts.worn(actor, slot) for slot in slots] + facts.carried(actor)
    return lambda actor: [facts.worn(actor, slot) for slot in slots]


def _has_equipment(asked: Asked) -> Check:
    stacks, matches = _stacks_in(asked.domain), item_matcher(asked.text())
    return lambda subject, me, scene: any(map(matches, stacks(subject)))


def _has_damaged(asked: Asked) -> Check:
    stacks, matches = _stacks_in(asked.domain), item_matcher(asked.text())
    return lambda subject, me, scene: any(
        stack and matches(stack) and damage_of(stack) for stack in stacks(subject)
    )


def _has_tagged(asked: Asked) -> Check:
    stacks, tag = _stacks_in(asked.domain), asked.text()
    return lambda subject, me, scene: any(
        stack and stack.name in me.host._item_table.tagged(tag) for stack in stacks(subject)
    )


def _empty(test: Callable[[Iterable[bool]], bool]) -> Question:
    def make(asked: Asked) -> Check:
        stacks = _stacks_in(asked.value)
        return lambda subject, me, scene: test(stack is None for stack in stacks(subject))

    return matching(make)


def _has_the_same(asked: Asked) -> Check:
    stacks, wanted = _stacks_in(asked.name()), asked.wanted()

    def names(actor: Actor) -> list[str | None]:
        return [stack.name if stack else None for stack in stacks(actor)]

    return lambda subject, me, scene: (names(subject) == names(me)) == wanted


def _has_ranged_weapon(actor: Actor) -> bool:
    held = facts.worn(actor, Slot.HAND)
    return held is not None and held.name in _RANGED_WEAPONS


TESTS: dict[str, Question] = {
    "has_equipment": matching(_has_equipment),
    "has_damaged_equipment": matching(_has_damaged),
    "has_equipment_tag": matching(_has_tagged),
    "all_slots_empty": _empty(all),
    "any_slot_empty": _empty(any),
    "has_same_equipment_in_slot_as": _has_the_same,
    "has_ranged_weapon": Whether(_has_ranged_weapon),
    "has_silk_touch": Whether(
        lambda actor: enchantment_level(facts.worn(actor, Slot.HAND), Enchantment.SILK_TOUCH)
    ),
}
