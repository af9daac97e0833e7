"""Items as packs name them: "wheat", "minecraft:wheat", "dye:4", or "carpet" for any colour."""

from collections.abc import Callable

from wildrock.world.items import ItemStack, full_name
from wildrock.world.upgrade.files import ANY_DAMAGE, item_changes


def item_names(text: str) -> frozenset[str]:
    """Today's names for it."""
    return _resolve(text)[0]


def item_matcher(text: str) -> Callable[[ItemStack | None], bool]:
    names, meta = _resolve(text)
    return lambda stack: stack is not None and stack.name in names and meta in (None, stack.meta)


def _resolve(text: str) -> tuple[frozenset[str], int | None]:
    stem, _, last = text.lower().rpartition(":")
    meta = int(last) if stem and last.isdecimal() else None
    name = full_name(text.lower() if meta is None else stem)
    renamed = item_changes().get(name, {})
    if meta in renamed:
        return frozenset({renamed[meta]}), None
    if meta is None and 0 in renamed:
        return frozenset(renamed.values()), None
    return frozenset({renamed.get(ANY_DAMAGE, name)}), meta
