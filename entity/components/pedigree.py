"""What makes one horse better than another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nbtlib import Compound

from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.component import Component
from wildrock.entity.kernels.physics import SAFE_FALL
from wildrock.entity.mob import Mob

JUMP_ATTRIBUTE = "minecraft:horse.jump_strength"

_STRONGEST_JUMP = 2.0


def _check_range(name: str, pair: tuple[float, float], highest: float) -> None:
    match pair:
        case (int() | float() as least, int() | float() as most) if 0 < least <= most <= highest:
            pass
        case _:
            raise ValueError(f"{name} is (least, most), above 0 and up to {highest:g}: {pair!r}")


def _draw(mob: Mob, pair: tuple[float, float], of_parents: Sequence[float] = ()) -> float:
    """Middling values are the commonest. A newborn's is averaged with its parents'."""
    values = (mob.random.triangular(*pair), *of_parents)
    return sum(values) / len(values)


@dataclass(kw_only=True)
class Physique(Component):
    """Have its own health and speed, drawn by lot and passed on to its young."""

    health: tuple[float, float] = (15, 30)
    speed: tuple[float, float] = (0.1125, 0.3375)

    def __post_init__(self) -> None:
        _check_range("health", self.health, 2**15)
        _check_range("speed", self.speed, 1.0)

    def on_spawn(self, mob: Mob) -> None:
        self.on_born(mob, ())

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        mob.max_health = max(1, round(_draw(mob, self.health, [p.max_health for p in parents])))
        mob.speed = _draw(mob, self.speed, [parent.speed for parent in parents])


@dataclass(kw_only=True)
class JumpStrength(Component):
    """Leap for a rider, as well as luck and breeding allow, and fall twice as far unhurt."""

    strength: tuple[float, float] = (0.4, 1.0)
    """Blocks per tick at take-off. Its own is `value`."""

    _stakes = ("value",)

    def __post_init__(self) -> None:
        _check_range("strength", self.strength, _STRONGEST_JUMP)
        self.value = sum(self.strength) / 2

    def on_spawn(self, mob: Mob) -> None:
        self.on_born(mob, ())

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        jumpers = (parent.get(JumpStrength) for parent in parents)
        self.value = _draw(mob, self.strength, [jumper.value for jumper in jumpers if jumper])

    def adjust_damage(self, mob: Mob, damage: Damage) -> Damage | None:
        if damage.cause is not Cause.FALL:
            return damage
        amount = (damage.amount - SAFE_FALL) / 2
        return replace(damage, amount=amount) if amount > 0 else None

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        return {"value": self.value}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        for entry in record.get("Attributes", ()):
            if entry.get("Name") == JUMP_ATTRIBUTE and 0 < entry.get("Base", 0) <= _STRONGEST_JUMP:
                self.value = float(entry["Base"])

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        if 0 < (value := float(state["value"])) <= _STRONGEST_JUMP:
            self.value = value
