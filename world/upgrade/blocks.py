"""Reads a saved block state of any game version."""

from collections.abc import Mapping
from typing import NamedTuple

from nbtlib import Byte, Compound, Int, Short, String

from wildrock.world.tables import BlockState, BlockTable
from wildrock.world.tables.states import PropertyValue
from wildrock.world.upgrade.files import NUMBERED, block_changes, spell

_SIDES = ("north", "east", "south", "west")
JOINING_PROPERTIES = frozenset(
    {"minecraft:corner"}
    | {f"minecraft:connection_{side}" for side in (*_SIDES, "up", "down")}
    | {f"redstone_{side}" for side in _SIDES}
)
"""Saved since 1.26.50 or 1.26.60. Until then the game worked them out from the neighbours."""


class Upgraded(NamedTuple):
    state: BlockState
    unjoined: bool = False
    """Whether it has yet to be given its corner or connections."""


class BlockUpgrader:
    def __init__(self, blocks: BlockTable) -> None:
        self.blocks = blocks

    def read(self, entry: Compound) -> Upgraded:
        """An entry of a palette. One that no version of the game had becomes a foreign state."""
        return self.known(entry) or Upgraded(self.blocks.from_nbt(entry))

    def known(self, entry: Compound) -> Upgraded | None:
        name, properties = str(entry.get("name", "")), _properties(entry)
        if properties is None or ":" not in name:
            return None
        changes = block_changes()
        new = changes.get(spell(name, properties))
        if new is None and NUMBERED in properties:
            new = changes.get(spell(name, {NUMBERED: 0}))  # The game ignores stray numbers too.
        version = entry.get("version")
        if new is None or (new.since and isinstance(version, Int) and version >= new.since):
            return self.match(name, properties)
        return self.match(new.name, new.properties)

    def match(self, name: str, properties: Mapping[str, PropertyValue]) -> Upgraded | None:
        """Today's state with just these properties, those for joining aside."""
        try:
            state = self.blocks.state(name, properties)
        except ValueError:
            return None
        missing = state.properties.keys() - properties.keys()
        return Upgraded(state, bool(missing)) if missing <= JOINING_PROPERTIES else None


def _properties(entry: Compound) -> dict[str, PropertyValue] | None:
    tags = entry.get("states")
    if tags is None and isinstance(entry.get(NUMBERED), Short):
        return {NUMBERED: int(entry[NUMBERED])}
    if isinstance(tags, Compound) and all(
        isinstance(t, Byte | Int | String) for t in tags.values()
    ):
        return {key: tag.unpack() for key, tag in tags.items()}
    return None
