"""Stacks of items, by name. Network ids differ between game versions and are never kept."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from nbtlib import Compound, List, String

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt

_MAX_META = 2**15 - 1
_LONGEST_LINE, _MOST_LORE = 256, 20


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
    _foreign: bytes = field(default=b"", compare=False, repr=False, kw_only=True)
    """The fields of its saved record that we do not model, such as Block and CanPlaceOn."""

    def __post_init__(self) -> None:
        if not (isinstance(self.count, int) and self.count >= 1):
            raise ValueError(f"{self.name} needs a whole count of 1 or more, not {self.count!r}")
        if not (isinstance(self.meta, int) and abs(self.meta) <= _MAX_META):
            raise ValueError(f"{self.name} needs a whole meta up to {_MAX_META}, not {self.meta!r}")
        object.__setattr__(self, "name", full_name(self.name))

    @property
    def custom_name(self) -> str:
        """What it is shown as instead of its usual name, or nothing."""
        name = _display(self._tags()).get("Name")
        return str(name) if isinstance(name, String) else ""

    @property
    def lore(self) -> tuple[str, ...]:
        """The lines that are shown under its name."""
        lore = _display(self._tags()).get("Lore")
        return tuple(map(str, lore)) if isinstance(lore, List) else ()

    def with_custom_name(self, name: str) -> ItemStack:
        """An empty name brings back the usual one."""
        return self._with_display("Name", _checked_line(name))

    def with_lore(self, lines: Iterable[str]) -> ItemStack:
        if isinstance(lines, str):
            raise TypeError(f"lore is a list of lines, such as [{lines!r}]")
        lore = List[String](map(_checked_line, lines))
        if len(lore) > _MOST_LORE:
            raise ValueError(f"lore has at most {_MOST_LORE} lines, not {len(lore)}")
        return self._with_display("Lore", lore)

    def with_count(self, count: int) -> ItemStack:
        return replace(self, count=count)

    def minus(self, count: int) -> ItemStack | None:
        """What is left after taking `count`."""
        return self.with_count(self.count - count) if count < self.count else None

    def stacks_with(self, other: ItemStack) -> bool:
        if (self.name, self.meta, self.nbt) != (other.name, other.meta, other.nbt):
            return False
        if self._foreign == other._foreign or not (self._foreign and other._foreign):
            return True
        # In old saves, nothing but the Block field tells birch planks from oak.
        return _without_version(self._foreign) == _without_version(other._foreign)

    def _tags(self) -> Compound:
        return decode_nbt(self.nbt, Flavour.LITTLE_ENDIAN) if self.nbt else Compound()

    def _with_display(self, key: str, value: object) -> ItemStack:
        """Sorted and with nothing empty, so that stacks which look the same are the same."""
        tags = self._tags()
        display = {**_display(tags), key: value}
        tags["display"] = Compound({k: v for k, v in sorted(display.items()) if k != key or value})
        if not tags["display"]:
            del tags["display"]
        return replace(self, nbt=encode_nbt(tags, Flavour.LITTLE_ENDIAN) if tags else b"")


def _display(tags: Compound) -> Compound:
    display = tags.get("display")
    return display if isinstance(display, Compound) else Compound()


def _checked_line(text: str) -> String:
    if not (isinstance(text, str) and len(text) <= _LONGEST_LINE):
        raise ValueError(f"expected text of at most {_LONGEST_LINE} characters, not {text!r}")
    return String(text)


def _without_version(foreign: bytes) -> object:
    fields = decode_nbt(foreign, Flavour.LITTLE_ENDIAN)
    if isinstance(block := fields.get("Block"), dict):
        block.pop("version", None)
    return fields


def checked_drops(drops: object) -> list[ItemStack]:
    if not (isinstance(drops, list | tuple) and all(isinstance(s, ItemStack) for s in drops)):
        raise TypeError(f"drops must be a list of ItemStack, not {drops!r}")
    return list(drops)
