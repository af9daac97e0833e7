"""Builds the block file from the newest release."""

import itertools
import math

import numpy as np

from wildrock.world.geometry import Box
from wildrock.world.items import full_name
from wildrock.world.tables.blocks import DEFAULT_FRICTION
from wildrock.world.tables.files import NEWEST_RELEASE, BlockFile, BlockRecord, Form
from wildrock.world.tables.generate.doors import door_shape
from wildrock.world.tables.generate.drops import drops_of, experience_from, sheared_from
from wildrock.world.tables.generate.placing import item_that_picks
from wildrock.world.tables.generate.sources import Json, Sources
from wildrock.world.tables.generate.traits import form_of
from wildrock.world.tables.states import PropertyValue

_MATERIALS_RELEASE = "1.26.51"


def build_blocks(sources: Sources) -> BlockFile:
    return _Builder(sources).build()


class _Builder:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._states = [values for _, values in sources.states(NEWEST_RELEASE)]
        self._collision = sources.table(NEWEST_RELEASE, "blockCollisionShapes")
        self._item_names = {i["id"]: i["name"] for i in sources.table(NEWEST_RELEASE, "items")}
        self._items = set(self._item_names.values())
        # Air's own figure is drag, but kernels read it under feet that overhang an edge.
        self._friction = {
            block["identifier"]: block["friction"]
            for block in sources.serenity["BLOCK_METADATA"]
            if block["identifier"] != "minecraft:air"
        }
        self._map_colours = {
            block["identifier"]: int(block["mapColor"][1:7], 16)
            for block in sources.serenity["BLOCK_METADATA"]
            if block["mapColor"]
        }
        self._forms: dict[Form, int] = {}
        self._form_of_state: list[int] = []

    def build(self) -> BlockFile:
        blocks = self._sources.table(NEWEST_RELEASE, "blocks")
        blocks.sort(key=lambda block: (block["name"] != "air", block["name"]))
        records = tuple(self._add(block) for block in blocks)
        return BlockFile(
            state_version=self._sources.table(NEWEST_RELEASE, "blockStates")[0]["version"],
            blocks=records,
            forms=tuple(self._forms),
            form_of_state=np.array(self._form_of_state, "<u2").tobytes(),
            tool_speeds=self._tool_speeds(),
        )

    def _add(self, block: Json) -> BlockRecord:
        name = block["name"]
        states = self._states[block["minStateId"] : block["maxStateId"] + 1]
        properties = {key: tuple(dict.fromkeys(s[key] for s in states)) for key in states[0]}
        if math.prod(map(len, properties.values())) != len(states):
            raise ValueError(f"{name} lacks a state for some combination of its properties")

        first_id = len(self._form_of_state)
        combinations = list(itertools.product(*properties.values()))
        shapes = zip(states, self._collision["blocks"][name], strict=True)
        shape_of = {tuple(state.values()): shape for state, shape in shapes}
        for values in combinations:
            self._add_state(block, dict(zip(properties, values, strict=True)), shape_of[values])

        default = tuple(self._states[block["defaultState"]].values())
        item = item_that_picks(name, self._items)
        tools = (self._item_names[int(tool)] for tool in block.get("harvestTools", ()))
        dropped = [self._dropped_item(drop) for drop in block["drops"]]
        drops_vary_with, drops = drops_of(name, properties, dropped)
        return BlockRecord(
            name=full_name(name),
            first_id=first_id,
            default_id=first_id + combinations.index(default),
            properties=properties,
            hardness=float(block["hardness"]),
            blast_resistance=float(block["resistance"]),
            friction=self._friction.get(full_name(name), DEFAULT_FRICTION),
            item=item and full_name(item),
            drops=drops,
            drops_vary_with=drops_vary_with,
            sheared=sheared_from(name),
            experience=experience_from(name),
            material=block["material"],
            harvest_tools=tuple(sorted(map(full_name, tools))),
            map_colour=self._map_colours.get(full_name(name)),
        )

    def _add_state(self, block: Json, values: dict[str, PropertyValue], shape: int) -> None:
        boxes = tuple(_within_column(box) for box in self._collision["shapes"][str(shape)])
        if block["name"].endswith("_door"):
            boxes = door_shape(values)
        form = form_of(block["name"], values, boxes, block["emitLight"], block["filterLight"])
        self._form_of_state.append(self._forms.setdefault(form, len(self._forms)))

    def _tool_speeds(self) -> dict[str, dict[str, float]]:
        # The newest release borrows this file from an older one, which numbers items its own way.
        names = {i["id"]: i["name"] for i in self._sources.table(_MATERIALS_RELEASE, "items")}
        return {
            material: {full_name(names[int(tool)]): float(speed) for tool, speed in tools.items()}
            for material, tools in self._sources.table(_MATERIALS_RELEASE, "materials").items()
        }

    def _dropped_item(self, drop: Json) -> str:
        name: str = self._item_names[drop if isinstance(drop, int) else drop["drop"]["id"]]
        return name


def _within_column(corners: list[float]) -> Box:
    """Kernels expect a shape to stick out of its block only at the top, as a fence does."""
    return Box(*(max(0.0, float(corner)) for corner in corners))
