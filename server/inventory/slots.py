"""One numbering for every slot that a player has, and what may be worn where."""

from wildrock.world.items import ItemStack

HOTBAR = range(9)
MAIN = range(36)
"""The hotbar and the three rows above it."""
ARMOUR = range(36, 40)
HEAD, CHEST, LEGS, FEET = ARMOUR
OFFHAND = 40
CURSOR = 41
GRID = range(42, 46)
TABLE_GRID = range(46, 55)
"""The game keeps what lies on a crafting table with the player who put it there."""
PAYMENT = range(55, 57)
"""And so it does with what they offer a trader."""
ALL_SLOTS = range(57)

UI_SLOTS = {
    0: CURSOR,
    **dict(enumerate(PAYMENT, start=4)),
    **dict(enumerate((*GRID, *TABLE_GRID), start=28)),
}
"""The game keeps all of those in one "UI" container: its numbers, and ours."""

_WORN_BY_ENDING = {
    "_helmet": HEAD,
    "_head": HEAD,
    "_skull": HEAD,
    ":skull": HEAD,
    ":carved_pumpkin": HEAD,
    "_chestplate": CHEST,
    ":elytra": CHEST,
    "_leggings": LEGS,
    "_boots": FEET,
}


def armour_slot(item_name: str) -> int | None:
    """The slot in which this item is worn, if it can be."""
    return next((slot for end, slot in _WORN_BY_ENDING.items() if item_name.endswith(end)), None)


def may_hold(slot: int, stack: ItemStack) -> bool:
    return slot not in ARMOUR or (stack.count == 1 and armour_slot(stack.name) == slot)
