"""What a mob saves besides its body: the game's fields where it has them, and ours for the rest."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nbtlib import Base, Byte, Compound, Double, Float, Int, List, Long, String

from wildrock.entity.actor import checked_position
from wildrock.entity.component import Component
from wildrock.entity.entity import MAX_STATE_BYTES
from wildrock.entity.equipment import NATURAL_DROP_CHANCE, Slot
from wildrock.world.faults import PLUGIN_FAULTS
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob
    from wildrock.entity.mob_type import MobType

FORMAT = 1
OUR_KEY = "wildrock:mob"
GROUPED = "grouped"
"""Marks a record that was last saved as a pack's mob, so that its "states" are out of date."""

_NOBODY = -1
_DYES = 16
_LOOKS = {
    "variant": ("Variant", Int),
    "mark_variant": ("MarkVariant", Int),
    "skin_id": ("SkinID", Int),
    "colour": ("Color", Byte),
}
_SLOT_LISTS = {
    "Mainhand": (Slot.HAND,),
    "Offhand": (Slot.OFFHAND,),
    "Armor": (Slot.HEAD, Slot.CHEST, Slot.LEGS, Slot.FEET, Slot.BODY),
}
_PROPERTY_TAGS = {str: String, bool: Byte, int: Int, float: Float}
_ATTRIBUTES = {"minecraft:health": ("max_health", "Max"), "minecraft:movement": ("speed", "Base")}
_FLOAT_PRECISION = 1e-6
_WHOLE_NUMBERS = {
    Int: (
        *("Age", "InLove", "BreedCooldown", "Temper", "TradeTier", "TradeExperience"),
        *("Variant", "MarkVariant", "SkinID"),
    ),
    Long: ("OwnerNew", "LeasherID"),
}


def write(mob: Mob, loaded: Compound | None) -> Compound:
    """The record that it was loaded from or last saved as, brought up to date."""
    record = Compound(loaded or {})
    # A save stalls the tick, and making tags is most of its cost. Few mobs change between two.
    if (facts := _facts(mob)) != mob._saved_facts:
        _write_own_fields(mob, record)
    for component in mob._components:
        kind = type(component)
        if (kind.game_fields, kind.save_state) != (Component.game_fields, Component.save_state):
            _write_component(component, mob, record)
    mob._saved_facts = facts
    return record


def without(component: Component, mob: Mob, saved: Compound) -> Compound:
    """A record less the fields of a component that has gone."""
    record = Compound(saved)
    _update(record, dict.fromkeys(mob._components.call(component, "game_fields") or ()))
    _write_state(component, record, "")
    mob._saved_facts = None  # It may have had a field in common with the mob.
    return record


def read(mob: Mob, record: Compound) -> None:
    ours = record.get(OUR_KEY, {})
    if ours.get("format", FORMAT) > FORMAT:
        raise ValueError(f"a later version of Wildrock wrote it, in format {int(ours['format'])}")
    if not isinstance(ours.get("components", {}), Mapping):
        raise ValueError("its components are not a compound")
    for tag, names in _WHOLE_NUMBERS.items():
        for name in names:
            if name in record and type(record[name]) is not tag:
                tag(record[name])  # Raises now for what could never be saved again.
    _read_states(mob, record, ours)
    _read_looks(mob, record)  # After the states, or a dyed collar would get its first colour back.
    _read_equipment(mob, record, ours)
    _read_ties(mob, record, ours)
    resume(mob, record)


def saved_states(record: Compound, kind: MobType) -> tuple[str, ...]:
    groups = kind._states_in(record)
    return tuple(map(str, record.get(OUR_KEY, {}).get("states", ()))) if groups is None else groups


def resume(mob: Mob, record: Compound) -> None:
    """Load the components that have yet to begin, and the numbers that are the mob's own."""
    ours = record.get(OUR_KEY, {})

    def load(component: Component) -> None:
        component.load_game_fields(mob, record)
        if text := ours.get("components", {}).get(type(component).__name__):
            component.load_state(mob, json.loads(text))

    mob._components.load(load)
    _read_numbers(mob, record, ours)


def _update(record: Compound, fields: Mapping[str, Any]) -> None:
    for name, tag in fields.items():
        if tag is None:
            record.pop(name, None)
        else:
            record[name] = tag


def _facts(mob: Mob) -> object:
    """Everything that `_write_own_fields` reads."""
    equipment = mob.equipment
    return (
        (mob.type, mob._states, mob._looks, *equipment._stacks.items()),
        (mob._owner_id, mob._home, mob._home_radius, mob.parent_ids),
        (mob._base_max_health, mob.speed, mob.attack_damage, *equipment._chances.values()),
    )


def _write_own_fields(mob: Mob, record: Compound) -> None:
    ours = Compound(format=Int(FORMAT))
    _write_states(mob, record, ours)
    _write_looks(mob, record)
    _write_equipment(mob, record, ours)
    _write_ties(mob, record, ours)
    for name, (value, usual) in _numbers(mob).items():
        if not math.isclose(value, usual, rel_tol=_FLOAT_PRECISION):
            ours[name] = Double(value)
    if states := record.get(OUR_KEY, {}).get("components"):
        ours["components"] = states
    record[OUR_KEY] = ours


def _write_component(component: Component, mob: Mob, record: Compound) -> None:
    try:
        fields, text = _saved_form(component, mob)
    except PLUGIN_FAULTS:
        mob._components.discard_faulty(component)  # What it last saved stays in the record.
    else:
        _update(record, fields)
        _write_state(component, record, text)


def _write_state(component: Component, record: Compound, text: str) -> None:
    """Our compound is replaced, never changed, since an earlier save may still be reading it."""
    ours, name = record.get(OUR_KEY, {}), type(component).__name__
    if text or "components" in ours:
        states = Compound(ours.get("components", {}))
        _update(states, {name: String(text) if text else None})
        record[OUR_KEY] = ours = Compound(ours)
        _update(ours, {"components": states or None})


def _saved_form(component: Component, mob: Mob) -> tuple[Mapping[str, Any], str]:
    fields, state = component.game_fields(mob), dict(component.save_state(mob))
    if not all(isinstance(tag, Base | None) for tag in fields.values()):
        raise TypeError(f"game fields are nbtlib tags, not {fields!r}")
    text = json.dumps(state) if state else ""
    if len(text) > MAX_STATE_BYTES:
        raise ValueError(f"its state is {len(text)} bytes as JSON; the limit is {MAX_STATE_BYTES}")
    return fields, text


def _write_states(mob: Mob, record: Compound, ours: Compound) -> None:
    known = mob.type.states
    kept = [name for name in mob.states if known[name].saved]
    # Those that its type no longer has may come back with another version of its plugin.
    kept += (name for name in saved_states(record, mob.type) if name not in known)
    if fields := mob.type._state_fields(kept):
        record.update(fields)
        ours[GROUPED] = Byte(True)
        _update(ours, {"states": record.get(OUR_KEY, {}).get("states")})  # A built-in type's.
    elif known or kept:
        ours["states"] = List[String](map(String, kept))
    for name, state in known.items():
        if state.saved_as:
            record[state.saved_as] = Byte(name in kept)


def _read_states(mob: Mob, record: Compound, ours: Compound) -> None:
    known = mob.type.states
    if "states" in ours or mob.type._states_in(record) is not None:
        names = [name for name in saved_states(record, mob.type) if name in known]
        # A mood that was not saved no longer keeps out the state that it had replaced.
        gone = {name for state in known.values() if not state.saved for name in state.replaces}
        gone -= {replaced for name in names for replaced in known[name].replaces}
        mob._take_states((*(n for n in mob.states if n in gone and n not in names), *names))
    if GROUPED in ours or "states" not in ours:
        follow_game_fields(mob, record)


def follow_game_fields(mob: Mob, record: Compound) -> None:
    """Be young, tame and so on as the game's own fields say."""
    for name, state in mob.type.states.items():
        if state.saved and state.saved_as and state.saved_as in record:
            (mob.enter if record[state.saved_as] else mob.leave)(name)


def _write_looks(mob: Mob, record: Compound) -> None:
    looks = mob.looks
    for name, (field, tag) in _LOOKS.items():
        if (value := getattr(looks, name)) is not None:
            record[field] = tag(value)
    if looks.properties:
        tags = {name: _PROPERTY_TAGS[type(v)](v) for name, v in looks.properties.items()}
        record["properties"] = Compound({**record.get("properties", {}), **tags})


def _read_looks(mob: Mob, record: Compound) -> None:
    values = {name: int(record[field]) for name, (field, _) in _LOOKS.items() if field in record}
    if "colour" in values:
        values["colour"] %= _DYES
    mob.set_looks(**values)
    kinds = {tag: kind for kind, tag in _PROPERTY_TAGS.items()}
    for name, tag in record.get("properties", {}).items():
        if type(tag) in kinds:
            mob.set_property(name, kinds[type(tag)](tag.unpack()))


def _write_equipment(mob: Mob, record: Compound, ours: Compound) -> None:
    equipment = mob.equipment
    carried = equipment._stacks
    if not (carried or mob.type.held_item) and record.keys().isdisjoint(_SLOT_LISTS):
        return
    for field, slots in _SLOT_LISTS.items():
        stacks = [carried.get(slot) for slot in slots]
        if any(stacks) or field in record or (Slot.HAND in slots and mob.type.held_item):
            record[field] = List[Compound](map(stack_to_nbt, stacks))
    chances = {slot.name: equipment.drop_chance(slot) for slot in carried}
    if unusual := {k: Double(v) for k, v in chances.items() if v != NATURAL_DROP_CHANCE}:
        ours["drop_chances"] = Compound(unusual)


def _read_equipment(mob: Mob, record: Compound, ours: Compound) -> None:
    for field, slots in _SLOT_LISTS.items():
        for slot, entry in zip(slots, record.get(field, ()), strict=False):
            # What a mob of the game's picked up was somebody's, and a horse's armour too.
            owned = not ours and (entry.get("WasPickedUp") or slot is Slot.BODY)
            chance = ours.get("drop_chances", {}).get(
                slot.name, 1 if owned else NATURAL_DROP_CHANCE
            )
            mob.equipment.put(slot, stack_from_nbt(entry), drop_chance=float(chance))


def _write_ties(mob: Mob, record: Compound, ours: Compound) -> None:
    if mob.owner_id is not None or "OwnerNew" in record:
        record["OwnerNew"] = Long(_NOBODY if mob.owner_id is None else mob.owner_id)
    _update(record, {"HomePos": None if mob.home is None else List[Float](map(Float, mob.home))})
    if mob.home_radius != math.inf:
        ours["home_radius"] = Double(mob.home_radius)
    if mob.parent_ids:
        ours["parents"] = List[Long](map(Long, mob.parent_ids))


def _read_ties(mob: Mob, record: Compound, ours: Compound) -> None:
    if (owner := int(record.get("OwnerNew", _NOBODY))) != _NOBODY:
        mob.owner_id = owner
    if "HomePos" in record:
        mob.home = checked_position(record["HomePos"])
    mob.home_radius = float(ours.get("home_radius", math.inf))
    mob.parent_ids = tuple(map(int, ours.get("parents", ())))


def _numbers(mob: Mob) -> dict[str, tuple[float, float]]:
    """Its own, and its type's. Only a difference is saved, so that a changed type takes effect."""
    form = mob._form
    return {
        "max_health": (mob._base_max_health, form.health),
        "speed": (mob.speed, form.speed),
        "attack_damage": (mob.attack_damage, form.attack_damage),
    }


def _read_numbers(mob: Mob, record: Compound, ours: Compound) -> None:
    numbers = _numbers(mob)
    saved = {name: float(ours[name]) for name in numbers if name in ours}
    for entry in () if ours else record.get("Attributes", ()):
        name, bound = _ATTRIBUTES.get(str(entry["Name"]), ("", ""))
        if name and 0 < entry.get(bound, 0) < math.inf:
            saved[name] = float(entry[bound])
    for name, value in saved.items():
        if not math.isclose(value, numbers[name][0], rel_tol=_FLOAT_PRECISION):
            setattr(mob, name, value)
