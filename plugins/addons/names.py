"""Entities, causes of damage, effects and items as packs name them, old spellings included."""

from collections.abc import Callable

from wildrock.entity.combat.damage import Cause
from wildrock.entity.combat.effects import EffectType
from wildrock.world.items import ItemStack, full_name
from wildrock.world.upgrade.files import ANY_DAMAGE, item_changes

_OLD_CAUSES = {"attack": Cause.ENTITY_ATTACK}
_CAUSES_WE_LACK = frozenset({
    "anvil", "campfire", "charging", "fireworks", "fly_into_wall", "freezing", "mace_smash",
    "magma", "piston", "ram_attack", "sonic_boom", "soul_campfire", "stalactite", "stalagmite",
    "thorns", "dehydration",
})  # fmt: skip
_OLD_EFFECTS = {"HEAL": "INSTANT_HEALTH", "HARM": "INSTANT_DAMAGE", "JUMP": "JUMP_BOOST"}


def entity_id(text: str) -> str:
    return full_name(text.strip().lower())


def without_event(name: str) -> str:
    """The id in "minecraft:pig<minecraft:entity_born>", which also names its first event."""
    return name.partition("<")[0]


def cause_named(name: str) -> Cause | None:
    """None for one of the game's that nothing here deals. Any other is a ValueError."""
    name = name.lower()
    if name in list(Cause):
        return Cause(name)
    if name not in _OLD_CAUSES and name not in _CAUSES_WE_LACK:
        raise ValueError(f"there is no cause of damage called {name!r}")
    return _OLD_CAUSES.get(name)


def effect_type_named(name: str) -> EffectType | None:
    spelt = name.removeprefix("minecraft:").upper()
    return EffectType.__members__.get(_OLD_EFFECTS.get(spelt, spelt))


def item_names(text: str) -> frozenset[str]:
    """Today's names for "wheat", "minecraft:wheat", "dye:4", or "carpet" of any colour."""
    return _resolve_item(text)[0]


def item_matcher(text: str) -> Callable[[ItemStack | None], bool]:
    names, meta = _resolve_item(text)
    return lambda stack: stack is not None and stack.name in names and meta in (None, stack.meta)


def _resolve_item(text: str) -> tuple[frozenset[str], int | None]:
    stem, _, last = text.lower().rpartition(":")
    meta = int(last) if stem and last.isdecimal() else None
    name = full_name(text.lower() if meta is None else stem)
    renamed = item_changes().get(name, {})
    if meta in renamed:
        return frozenset({renamed[meta]}), None
    if meta is None and 0 in renamed:
        return frozenset(renamed.values()), None
    return frozenset({renamed.get(ANY_DAMAGE, name)}), meta
