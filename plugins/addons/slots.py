"""Where a mob wears and holds things, as packs name the places."""

from wildrock.entity import Mob, Slot

SLOTS = {
    "slot.weapon.mainhand": Slot.HAND,
    "slot.weapon.offhand": Slot.OFFHAND,
    "slot.armor.head": Slot.HEAD,
    "slot.armor.chest": Slot.CHEST,
    "slot.armor.legs": Slot.LEGS,
    "slot.armor.feet": Slot.FEET,
    "slot.armor.body": Slot.BODY,
}


def take_off(mob: Mob, slot: Slot, height: float = 0.0) -> None:
    if stack := mob.equipment[slot]:
        mob.equipment[slot] = None
        mob.host.entities.drop_item(stack, mob.position + (0.0, height, 0.0))
