"""Every block state of the newest game version, numbered densely from air."""

import math
import threading
from bisect import bisect_right
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from nbtlib import Byte, Compound, Int, String
from numpy.typing import NDArray

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.geometry import Box
from wildrock.world.items import full_name
from wildrock.world.tables.files import BlockFile
from wildrock.world.tables.states import (
    MAX_LIGHT,
    STATE_ID_COUNT,
    UNLOADED_ID,
    BlockState,
    Drop,
    PropertyValue,
    Trait,
)

DEFAULT_FRICTION = 0.6

_CUBE = Box(0.0, 0.0, 0.0, 1.0, 1.0, 1.0)
_UNLOADED_TRAITS = Trait.SOLID | Trait.FULL_CUBE
_FOREIGN_TRAITS = _UNLOADED_TRAITS | Trait.BLOCKS_SKY
_FOREIGN_HARDNESS = 1.0
_FOREIGN_BLAST_RESISTANCE = 3_600_000.0
"""Bedrock's. What drops nothing and cannot be made again should not be lost by accident."""
_TAGS = {bool: Byte, int: Int, str: String}


class StateArrays(NamedTuple):
    """What kernels know of states, indexed by id. Ids beyond the table are full cubes."""

    traits: NDArray[np.uint16]
    box_start: NDArray[np.int32]
    box_count: NDArray[np.uint8]
    boxes: NDArray[np.float64]
    friction: NDArray[np.float32]


class EnergyArrays(NamedTuple):
    """How states give and stop light and blasts, indexed by id."""

    light_emission: NDArray[np.uint8]
    light_opacity: NDArray[np.uint8]
    blast_resistance: NDArray[np.float32]


def state_nbt(name: str, properties: Mapping[str, PropertyValue]) -> Compound:
    """A state as the game spells it, both in saves and in what it hashes."""
    states = {key: _TAGS[type(value)](value) for key, value in sorted(properties.items())}
    return Compound({"name": String(name), "states": Compound(states)})


class BlockTable:
    """Looks states up by name or id. Safe to use from any thread.

    A state that a save holds and the table lacks is "foreign": it gets the next free id, acts as a
    full cube and is saved back as it came.
    """

    def __init__(self, file: BlockFile) -> None:
        self._file = file
        self._blocks = {block.name: block for block in file.blocks}
        self._first_ids = [block.first_id for block in file.blocks]
        self._form_of_state = np.frombuffer(file.form_of_state, "<u2")
        self.names = tuple(sorted(self._blocks))
        self.state_count = len(self._form_of_state)
        """How many states the table came with. Foreign ids start here."""
        self.arrays = self._build_arrays()
        self.energy = self._build_energy_arrays()
        # States are built on first use: most worlds never meet most of them.
        self._states = {UNLOADED_ID: _cube(UNLOADED_ID, "wildrock:unloaded", {}, _UNLOADED_TRAITS)}
        self._foreign_ids: dict[bytes, int] = {}
        self._foreign_nbt: dict[int, bytes] = {}
        self._foreign_lock = threading.Lock()

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and full_name(name) in self._blocks

    def __getitem__(self, state_id: int) -> BlockState:
        try:
            return self._states[state_id]
        except KeyError:
            return self._states.setdefault(int(state_id), self._build_state(int(state_id)))

    def state(
        self,
        name: str,
        properties: Mapping[str, PropertyValue] | None = None,
        /,
        **more: PropertyValue,
    ) -> BlockState:
        """The block with these property values, and its default for the rest."""
        block = self._blocks.get(full_name(name))
        if block is None:
            raise ValueError(f"there is no block called {name!r}")
        values = {**self[block.default_id].properties, **(properties or {}), **more}
        for key, value in values.items():
            if key not in block.properties:
                known = ", ".join(block.properties) or "none"
                raise ValueError(f"{block.name} has no property {key!r}; it has {known}")
            if value not in block.properties[key]:
                allowed = ", ".join(map(repr, block.properties[key]))
                raise ValueError(f"{key} of {block.name} cannot be {value!r}, only {allowed}")
        offset = 0
        for key, choices in block.properties.items():
            offset = offset * len(choices) + choices.index(values[key])
        return self[block.first_id + offset]

    def changed(
        self,
        state: BlockState,
        properties: Mapping[str, PropertyValue] | None = None,
        /,
        **more: PropertyValue,
    ) -> BlockState:
        """The same block with other values for some properties. A foreign state stays as it is."""
        if self.is_foreign(state):
            return state
        return self.state(state.name, {**state.properties, **(properties or {}), **more})

    def is_foreign(self, state: BlockState) -> bool:
        return state.id >= self.state_count

    def having(self, *properties: str) -> list[str]:
        """The names of the blocks that have all of these properties."""
        return [n for n, b in self._blocks.items() if all(p in b.properties for p in properties)]

    def ids_of(self, name: str) -> range:
        """The ids of every state of a block."""
        block = self._blocks[self.state(name).name]
        count = math.prod(len(choices) for choices in block.properties.values())
        return range(block.first_id, block.first_id + count)

    def map_colours(self, unknown: int) -> NDArray[np.uint32]:
        """By state id, as 0xRRGGBB. Maps look through those that have 0."""
        colours = [unknown if b.map_colour is None else b.map_colour for b in self._file.blocks]
        return self._by_block([*colours], unknown).astype(np.uint32)

    def pick_item(self, state: BlockState) -> str | None:
        """The item that picking this block gives, if there is one."""
        block = self._blocks.get(state.name)
        return block.item if block else None

    def can_harvest(self, state: BlockState, tool: str | None = None) -> bool:
        """Whether this item, or the hand, is good enough to get the block's drops."""
        block = self._blocks.get(state.name)
        if block is None or not block.harvest_tools:
            return True
        return tool is not None and full_name(tool) in block.harvest_tools

    def drops(self, state: BlockState, tool: str | None = None) -> tuple[Drop, ...]:
        """What the block may leave when broken with this item, or by hand."""
        block = self._blocks.get(state.name)
        if block is None or not self.can_harvest(state, tool):
            return ()
        if block.sheared and tool is not None and full_name(tool) == "minecraft:shears":
            return (block.sheared,)
        return self.harvest(state)

    def harvest(self, state: BlockState) -> tuple[Drop, ...]:
        """What the block may leave to a tool that is good enough, or to a blast."""
        block = self._blocks.get(state.name)
        if block is None:
            return ()
        key = block.drops_vary_with
        if key is None or self.is_foreign(state):
            return block.drops[0]
        return block.drops[block.properties[key].index(state.properties[key])]

    def experience(self, state: BlockState) -> tuple[int, int]:
        """The least and the most that harvesting the block gives."""
        block = self._blocks.get(state.name)
        return block.experience if block else (0, 0)

    def tool_speed(self, state: BlockState, tool: str | None) -> float:
        """How many times faster than the hand this item digs the block."""
        block = self._blocks.get(state.name)
        if block is None or tool is None:
            return 1.0
        return self._file.tool_speeds[block.material].get(full_name(tool), 1.0)

    def to_nbt(self, state_id: int) -> Compound:
        """The state as an entry of a saved palette."""
        if state_id in self._foreign_nbt:
            return decode_nbt(self._foreign_nbt[state_id], Flavour.LITTLE_ENDIAN)
        state = self[state_id]
        entry = state_nbt(state.name, state.properties)
        entry["version"] = Int(self._file.state_version)
        return entry

    def from_nbt(self, entry: Compound) -> BlockState:
        """The state that an entry of a saved palette names, be it foreign."""
        name, tags = str(entry.get("name", "")), entry.get("states")
        if not isinstance(tags, Compound):
            return self._foreign(entry, name, {})
        values = {
            key: tag.unpack() for key, tag in tags.items() if isinstance(tag, Byte | Int | String)
        }
        block = self._blocks.get(name)
        if (
            block is not None
            and tags.keys() == values.keys() == block.properties.keys()
            and all(value in block.properties[key] for key, value in values.items())
        ):
            return self.state(name, values)
        return self._foreign(entry, name, values)

    def _foreign(self, entry: Compound, name: str, values: dict[str, PropertyValue]) -> BlockState:
        encoded = encode_nbt(entry, Flavour.LITTLE_ENDIAN)
        with self._foreign_lock:
            if encoded not in self._foreign_ids:
                state_id = self.state_count + len(self._foreign_ids)
                if state_id >= UNLOADED_ID:
                    raise ValueError("the world holds more unknown block states than there are ids")
                self._states[state_id] = _cube(state_id, name, values, _FOREIGN_TRAITS)
                self._foreign_nbt[state_id] = encoded
                self._foreign_ids[encoded] = state_id
            return self._states[self._foreign_ids[encoded]]

    def _build_state(self, state_id: int) -> BlockState:
        if not 0 <= state_id < self.state_count:
            raise IndexError(f"no block state has the id {state_id}")
        block = self._file.blocks[bisect_right(self._first_ids, state_id) - 1]
        form = self._file.forms[self._form_of_state[state_id]]
        offset = state_id - block.first_id
        values = {}
        for key, choices in reversed(block.properties.items()):
            offset, choice = divmod(offset, len(choices))
            values[key] = choices[choice]
        return BlockState(
            id=state_id,
            name=block.name,
            properties=MappingProxyType(dict(reversed(values.items()))),
            boxes=form.boxes,
            traits=Trait(form.traits),
            hardness=block.hardness,
            friction=block.friction,
            replaceable=form.replaceable,
            waterloggable=form.waterloggable,
            blast_resistance=block.blast_resistance,
            light_emission=form.light_emission,
            light_opacity=form.light_opacity,
        )

    def _build_arrays(self) -> StateArrays:
        shapes = [*(form.boxes for form in self._file.forms), (_CUBE,)]
        form_of = np.full(STATE_ID_COUNT, len(shapes) - 1)
        form_of[: self.state_count] = self._form_of_state

        traits = np.array([*(f.traits for f in self._file.forms), _FOREIGN_TRAITS], np.uint16)
        traits = traits[form_of]
        traits[UNLOADED_ID] = _UNLOADED_TRAITS
        counts = np.array([len(boxes) for boxes in shapes])
        return StateArrays(
            traits=traits,
            box_start=(counts.cumsum() - counts).astype(np.int32)[form_of],
            box_count=counts.astype(np.uint8)[form_of],
            boxes=np.array([box for boxes in shapes for box in boxes], np.float64),
            friction=self._by_block([b.friction for b in self._file.blocks], DEFAULT_FRICTION),
        )

    def _build_energy_arrays(self) -> EnergyArrays:
        forms, blocks = self._file.forms, self._file.blocks
        return EnergyArrays(
            self._by_form([form.light_emission for form in forms], 0),
            self._by_form([form.light_opacity for form in forms], MAX_LIGHT),
            self._by_block([block.blast_resistance for block in blocks], _FOREIGN_BLAST_RESISTANCE),
        )

    def _by_form(self, values: list[int], foreign: int) -> NDArray[np.uint8]:
        array = np.full(STATE_ID_COUNT, foreign, np.uint8)
        array[: self.state_count] = np.array(values)[self._form_of_state]
        return array

    def _by_block(self, values: list[float], foreign: float) -> NDArray[np.float32]:
        array = np.full(STATE_ID_COUNT, foreign, np.float32)
        array[: self.state_count] = np.repeat(values, np.diff([*self._first_ids, self.state_count]))
        return array


def _cube(state_id: int, name: str, values: dict[str, PropertyValue], traits: Trait) -> BlockState:
    return BlockState(
        id=state_id,
        name=name,
        properties=MappingProxyType(values),
        boxes=(_CUBE,),
        traits=traits,
        hardness=_FOREIGN_HARDNESS,
        friction=DEFAULT_FRICTION,
        replaceable=False,
        waterloggable=False,
        blast_resistance=_FOREIGN_BLAST_RESISTANCE,
        light_emission=0,
        light_opacity=MAX_LIGHT,
    )
