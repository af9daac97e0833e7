"""Entities as saved records: the game's own actor NBT, plus a compound of ours."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from nbtlib import Byte, Compound, Double, Float, Int, List, Long, Short, String

from wildrock.entity.actor import checked_position
from wildrock.entity.combat.effects import MAX_TICKS, Effect, EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.world.geometry import Vec3
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt
from wildrock.world.items import ItemStack

FORMAT = 1
OUR_KEY = "wildrock"

_HEALTH = "minecraft:health"
_MAX_SHORT = 2**15 - 1
_KNOWN_EFFECTS = frozenset(map(int, EffectType))
_REWRITTEN = frozenset(
    {"identifier", "UniqueID", "Pos", "Motion", "Rotation", "CustomName", "Persistent", "Fire"}
    | {"FallDistance", "Air", "Item", OUR_KEY}
)


@dataclass(frozen=True, slots=True, kw_only=True)
class SaveData:
    """What outlives a restart. Targets, paths and cooldowns do not."""

    identifier: str
    unique_id: int
    position: Vec3
    velocity: Vec3 = Vec3(0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    head_yaw: float = 0.0
    health: float | None = None
    """None is full health."""
    max_health: float = 20.0
    absorption: float = 0.0
    age: int = 0
    name: str = ""
    persistent: bool = False
    fire_ticks: int = 0
    air: int = MAX_AIR
    fall_distance: float = 0.0
    effects: tuple[Effect, ...] = ()
    _item: ItemStack | None = None
    _state_json: str = ""
    """Text, so that a worker thread never reads what the behaviour goes on changing."""
    _foreign: Compound | None = field(default=None, compare=False)
    """The behaviour's `game_fields`, and those of the loaded record that we do not understand."""

    @property
    def state(self) -> dict[str, Any]:
        """What the behaviour's `save_state` gave."""
        state = json.loads(self._state_json) if self._state_json else {}
        return state | {"item": self._item} if self._item else state

    @classmethod
    def of(cls, entity: Entity) -> SaveData:
        item, state_json = entity._saved_state()
        return cls(
            identifier=entity.identifier,
            unique_id=entity.unique_id,
            position=entity.position,
            velocity=entity.velocity,
            yaw=entity.yaw,
            pitch=entity.pitch,
            head_yaw=entity.head_yaw,
            health=entity.health,
            max_health=entity._base_max_health,
            absorption=entity.absorption,
            age=entity.age,
            name=entity.name,
            persistent=entity.persistent,
            fire_ticks=entity.fire_ticks,
            air=entity.air,
            fall_distance=entity.fall_distance,
            effects=tuple(entity.active_effects()),
            _item=item,
            _state_json=state_json,
            _foreign=entity._game_fields(),
        )

    def _apply_to(self, entity: Entity) -> None:
        entity.yaw, entity.pitch, entity.head_yaw = self.yaw, self.pitch, self.head_yaw
        if any(self.velocity):
            entity.impulse(self.velocity)
        for effect in self.effects:
            entity.add_effect(effect)
        entity.health, entity.absorption = self.health or entity.max_health, self.absorption
        entity.name, entity.persistent = self.name, self.persistent
        entity.fire_ticks, entity.fall_distance = self.fire_ticks, self.fall_distance
        entity.air = self.air
        entity._columns.age[entity._row] = self.age
        entity._foreign_nbt = self._foreign
        entity._last_saved_state = (self._item, self._state_json)

    def to_nbt(self) -> Compound:
        record = Compound(self._foreign or {})
        record.update(
            identifier=String(self.identifier),
            UniqueID=Long(self.unique_id),
            Pos=floats(self.position),
            Motion=floats(self.velocity),
            Rotation=floats((self.yaw, self.pitch)),
            Persistent=Byte(self.persistent),
            Fire=fire_tag(self.fire_ticks),
            Air=air_tag(self.air),
            FallDistance=Float(self.fall_distance),
        )
        if self.name:
            record["CustomName"] = String(self.name)
        if self._item:
            record["Item"] = stack_to_nbt(self._item)
        write_vitals(record, self.health, self.max_health, self.effects)
        record[OUR_KEY] = Compound(
            format=Int(FORMAT),
            # The game's 32-bit position could put a mob that leans on a wall inside it.
            position=List[Double](map(Double, self.position)),
            head_yaw=Float(self.head_yaw),
            absorption=Float(self.absorption),
            age=Long(self.age),
            state=String(self._state_json),
        )
        return record

    @classmethod
    def from_nbt(cls, record: Compound) -> SaveData:
        """Raises ValueError for a record that is malformed or of a later format."""
        try:
            ours = our_fields(record, FORMAT)
            yaw, pitch = read_rotation(record)
            health, effects = read_vitals(record)
            return cls(
                identifier=str(record["identifier"]),
                unique_id=int(record["UniqueID"]),
                position=checked_position(ours.get("position") or record["Pos"]),
                velocity=Vec3(*map(float, record.get("Motion", (0, 0, 0)))),
                yaw=yaw,
                pitch=pitch,
                head_yaw=_angle(ours.get("head_yaw", yaw)),
                health=health,
                absorption=float(ours.get("absorption", 0)),
                age=max(0, int(ours.get("age", record.get("Age", 0)))),
                name=str(record.get("CustomName", "")),
                persistent=bool(record.get("Persistent", 0)),
                fire_ticks=int(record.get("Fire", 0)),
                air=int(record.get("Air", MAX_AIR)),
                fall_distance=float(record.get("FallDistance", 0)),
                effects=effects,
                _item=stack_from_nbt(record["Item"]) if "Item" in record else None,
                _state_json=str(ours.get("state", "")),
                _foreign=_foreign_fields(record),
            )
        except (KeyError, TypeError, AttributeError, OverflowError) as error:
            raise ValueError(f"a field is missing or of the wrong type: {error}") from error


def our_fields(record: Compound, newest_format: int) -> Compound:
    """Our part of an actor, player or level record. Raises ValueError if it is too new to read."""
    ours = record.get(OUR_KEY, {})
    if ours.get("format", newest_format) > newest_format:
        raise ValueError(f"a later version of Wildrock wrote it, in format {int(ours['format'])}")
    return ours


def read_rotation(record: Compound) -> tuple[float, float]:
    """The yaw and the pitch, fit to be sent to clients."""
    yaw, pitch = map(_angle, record.get("Rotation", (0, 0)))
    return yaw, pitch


def _angle(tag: Any) -> float:
    return math.fmod(degrees, 360) if math.isfinite(degrees := float(tag)) else 0.0


def fire_tag(ticks: int) -> Short:
    return Short(max(0, min(ticks, _MAX_SHORT)))


def air_tag(ticks: int) -> Short:
    return Short(max(0, min(ticks, MAX_AIR)))


def floats(values: Iterable[float]) -> List[Float]:
    return List[Float](map(Float, values))


def write_vitals(
    record: Compound, health: float | None, max_health: float, effects: Iterable[Effect]
) -> None:
    """Put health and effects in an actor's record, keeping the entries that are not ours."""
    attributes = {str(entry["Name"]): entry for entry in record.get("Attributes", ())}
    if health is not None:
        attributes[_HEALTH] = attribute_entry(
            attributes.get(_HEALTH), _HEALTH, health, default=max_health, most=max_health
        )
        attributes[_HEALTH]["Max"] = Float(max_health)
    record["Attributes"] = List[Compound](attributes.values())
    entries = [e for e in record.pop("ActiveEffects", ()) if int(e["Id"]) not in _KNOWN_EFFECTS]
    entries += map(_effect_to_nbt, effects)
    if entries:
        record["ActiveEffects"] = List[Compound](entries)


def attribute_entry(
    saved: Compound | None, name: str, value: float, *, default: float, most: float
) -> Compound:
    """One of an actor's "Attributes". The game reads a bound that is missing as 0."""
    bounds = {"Base": default, "Min": 0, "Max": most, "DefaultMin": 0, "DefaultMax": most}
    entry = Compound({key: Float(number) for key, number in bounds.items()})
    entry.update(saved or {}, Name=String(name), Current=Float(value))
    return entry


def read_vitals(record: Compound) -> tuple[float | None, tuple[Effect, ...]]:
    attributes = {str(entry["Name"]): entry for entry in record.get("Attributes", ())}
    health = float(attributes[_HEALTH]["Current"]) if _HEALTH in attributes else None
    known = (e for e in record.get("ActiveEffects", ()) if int(e["Id"]) in _KNOWN_EFFECTS)
    return health, tuple(map(_effect_from_nbt, known))


def _effect_to_nbt(effect: Effect) -> Compound:
    return Compound(
        Id=Byte(effect.type),
        Amplifier=Byte.from_unsigned(effect.level - 1),
        Duration=Int(effect.ticks),
        ShowParticles=Byte(effect.particles),
    )


def _effect_from_nbt(entry: Mapping[str, Any]) -> Effect:
    ticks = int(entry["Duration"])
    return Effect(
        EffectType(int(entry["Id"])),
        MAX_TICKS if ticks < 0 else ticks,  # The game's -1 is for ever.
        level=(int(entry["Amplifier"]) & 0xFF) + 1,
        particles=bool(entry.get("ShowParticles", 1)),
    )


def _foreign_fields(record: Compound) -> Compound | None:
    foreign = Compound({key: tag for key, tag in record.items() if key not in _REWRITTEN})
    # A record of our own holds just our health entry, which is not worth each mob's memory.
    only_ours = OUR_KEY in record and list(foreign) == ["Attributes"]
    if only_ours and [entry["Name"] for entry in foreign["Attributes"]] == [_HEALTH]:
        return None
    return foreign
