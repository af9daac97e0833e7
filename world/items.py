"""Stacks of items, by name. Network ids differ between game versions and are never kept."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from wildrock.protocol.nbt import Flavour, decode_nbt

_MAX_META = 2**15 - 1


def full_name(name: str) -> str:
    """The name with its namespace: "stone" is "minecraft:stone"."""
    return name if ":" in name else f"minecraft:{name}"


@dataclass(frozen=True, slots=True)
class ItemStack:
    """One or more of an item. An empty slot holds None, never an empty stack."""

    name: str
    count: int = 1
    meta: int = 0
    nbt: bytes = b""
    """The item's extra data as little-endian NBT, or empty. Bytes keep the stack immutable."""
    foreign: bytes = field(default=b"", compare=False, repr=False)
    """The fields of its saved record that we do not model, such as Block and CanPlaceOn."""

    def __post_init__(self) -> None:
        if not (isinstance(self.count, int) and self.count >= 1):
            raise ValueError(f"{self.name} needs a whole count of 1 or more, not {self.count!r}")
        if not (isinstance(self.meta, int) and abs(self.meta) <= _MAX_META):
            raise ValueError(f"{self.name} needs a whole meta up to {_MAX_META}, not {self.meta!r}")
        object.__setattr__(self, "name", full_name(self.name))

    def with_count(self, count: int) -> ItemStack:
        return replace(self, count=count)

    def minus(self, count: int) -> ItemStack | None:
        """What is left after taking `count`."""
        return self.with_count(self.count - count) if count < self.count else None

    def stacks_with(self, other: ItemStack) -> bool:
        if (self.name, self.meta, self.nbt) != (other.name, other.meta, other.nbt):
            return False
        if self.foreign == other.foreign or not (self.foreign and other.foreign):
            return True
        # In old saves, nothing but the Block field tells birch planks from oak.
        return _without_version(self.foreign) == _without_version(other.foreign)


def _without_version(foreign: bytes) -> object:
    fields = decode_nbt(foreign, Flavour.LITTLE_ENDIAN)
    if isinstance(block := fields.get("Block"), dict):
        block.pop("version", None)
    return fields


def checked_drops(drops: object) -> list[ItemStack]:
    if not (isinstance(drops, list | tuple) and all(isinstance(s, ItemStack) for s in drops)):
        raise TypeError(f"drops must be a list of ItemStack, not {drops!r}")
    return list(drops)
