"""Goals that seek out, eat, lay, break and carry blocks."""

from dataclasses import dataclass
from typing import Any

from wildrock.entity import Goal, Mob
from wildrock.entity.goals import (
    EatBlock,
    LayEgg,
    MoveToBlock,
    MoveToLand,
    MoveToLiquid,
    PlaceBlock,
    RaidGarden,
    StompTurtleEgg,
    TakeBlock,
)
from wildrock.entity.goals.block_seeking import LAVA, TURTLE_EGG, WATER
from wildrock.entity.goals.hooks import Hook
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Scene
from wildrock.plugins.addons.goals.reading import (
    FARTHEST_BLOCK,
    block_hook,
    block_names,
    by_chance,
    condition,
    distance,
    goal_table,
    hook,
    one_in,
    speed,
)
from wildrock.plugins.addons.molang import Expression
from wildrock.plugins.addons.values import LARGEST

TABLE = goal_table()

_MATERIALS = {"air": ("minecraft:air",), "water": WATER, "lava": LAVA}
_LIQUIDS = {"any": WATER + LAVA, "water": WATER, "lava": LAVA}
_SEARCH_TICKS = 20
"""The least time between two searches for a block."""
_APPETITE_TICKS = 150
"""How often a chance that Molang gives is worked out, which is also the most that it eats."""


@dataclass(kw_only=True)
class Graze(EatBlock):
    """EatBlock, as often as Molang says, and with an event."""

    chance: Expression | None = None
    on_eat: Hook | None = None

    def can_start(self, mob: Mob) -> bool:
        if self.chance and mob.random.random() * by_chance(self.chance.number(mob)) > self.interval:
            return False
        return super().can_start(mob)

    def _bite(self, mob: Mob) -> None:
        if self._find_meal(mob) is not None:
            super()._bite(mob)
            if self.on_eat:
                self.on_eat(mob)


@TABLE("eat_block")
def _eat_block(fields: Fields) -> Goal:
    pairs = [
        (food, leftover)
        for pair in fields.children("eat_and_replace_block_pairs")
        for leftover in block_names(pair, "replace_block", ("air",))[:1]
        for food in block_names(pair, "eat_block")
    ]
    if "eat_and_replace_block_pairs" not in fields:
        pairs = list(EatBlock.eat_and_replace_block_pairs)
    chance = fields.molang("success_chance", 0.02)
    is_fixed = isinstance(chance.constant, float | int)
    return Graze(
        eat_and_replace_block_pairs=tuple(pairs),
        time_until_eat=fields.ticks("time_until_eat", 1.8),
        chance=None if is_fixed else chance,
        interval=by_chance(float(chance.constant or 0)) if is_fixed else _APPETITE_TICKS,
        on_eat=hook(fields, "on_eat"),
    )


def _read_search(fields: Fields, *, counted: bool = False) -> dict[str, Any]:
    search = {
        "speed_multiplier": speed(fields),
        "search_range": fields.whole("search_range", 0, 0, FARTHEST_BLOCK),
        "search_height": fields.whole("search_height", 1, 0, FARTHEST_BLOCK),
        "goal_radius": distance(fields, "goal_radius", 0.5),
    }
    return search | {"search_count": fields.whole("search_count", 10, 0)} if counted else search


@TABLE("move_to_block")
def _move_to_block(fields: Fields) -> Goal:
    wanted = fields.filter("target_block_filters")
    chance = fields.number("start_chance", 1, 1 / LARGEST, 1)
    ticks = fields.number("tick_interval", 20, least=1) / chance
    return MoveToBlock(
        **_read_search(fields),
        blocks=block_names(fields, "target_blocks"),
        interval=min(LARGEST, max(_SEARCH_TICKS, ticks)),
        nearest=fields.choice(
            "target_selection_method", {"nearest": True, "random": False}, "nearest"
        ),
        where=None if wanted.always else lambda mob, pos: wanted.test(mob, None, Scene(block=pos)),
        target_offset=fields.point("target_offset"),
        stay_duration=fields.ticks("stay_duration", 0),
        on_reach=block_hook(fields, "on_reach"),
        on_stay_completed=block_hook(fields, "on_stay_completed"),
    )


@TABLE("move_to_water")
def _move_to_water(fields: Fields) -> Goal:
    return MoveToLiquid(**_read_search(fields, counted=True), blocks=WATER)


@TABLE("move_to_lava")
def _move_to_lava(fields: Fields) -> Goal:
    return MoveToLiquid(**_read_search(fields, counted=True), blocks=LAVA)


@TABLE("move_to_liquid")
def _move_to_liquid(fields: Fields) -> Goal:
    blocks = fields.choice("material_type", _LIQUIDS, "any")
    return MoveToLiquid(**_read_search(fields, counted=True), blocks=blocks)


@TABLE("move_to_land")
def _move_to_land(fields: Fields) -> Goal:
    return MoveToLand(**_read_search(fields, counted=True))


@TABLE("stomp_turtle_egg")
def _stomp_turtle_egg(fields: Fields) -> Goal:
    interval = max(_SEARCH_TICKS, one_in(fields))
    return StompTurtleEgg(**_read_search(fields, counted=True), interval=interval)


@TABLE("raid_garden")
def _raid_garden(fields: Fields) -> Goal:
    return RaidGarden(
        **_read_search(fields),
        blocks=block_names(fields, "blocks"),
        stay_duration=fields.ticks("initial_eat_delay", 0),
        eat_delay=fields.ticks("eat_delay", 2),
        max_to_eat=fields.whole("max_to_eat", 6, least=0),
        full_delay=fields.ticks("full_delay", 100),
    )


@TABLE("lay_egg")
def _lay_egg(fields: Fields) -> Goal:
    materials = [word.lower() for word in fields.texts("target_materials_above_block")] or ["air"]
    if not _MATERIALS.keys() >= set(materials):
        raise fields.bad("target_materials_above_block", "some of Air, Water and Lava")
    if not (eggs := block_names(fields, "egg_type", (TURTLE_EGG,))):
        raise fields.bad("egg_type", "one of the game's blocks")
    return LayEgg(
        **_read_search(fields),
        blocks=block_names(fields, "target_blocks", ("sand",)),
        blocks_above=tuple(name for word in materials for name in _MATERIALS[word]),
        egg_type=eggs[0],
        stay_duration=fields.ticks("lay_seconds", 10),
        allow_laying_from_below=fields.flag("allow_laying_from_below"),
        lay_egg_sound=fields.text("lay_egg_sound", "lay_egg"),
        use_default_animation=fields.flag("use_default_animation", True),
        on_lay=hook(fields, "on_lay"),
    )


def _read_handling(fields: Fields, verb: str, blocks_key: str) -> dict[str, Any]:
    def offsets(key: str, default: tuple[int, int]) -> tuple[int, ...]:
        ends = fields.span(key, default)
        return tuple(int(min(FARTHEST_BLOCK, max(-FARTHEST_BLOCK, end))) for end in ends)

    blocks = block_names(fields, blocks_key)
    if fields.peek(blocks_key) and not blocks:  # Which would stand for every block.
        raise fields.bad(blocks_key, "some of the game's blocks, by name")
    return {
        "interval": by_chance(fields.number("chance", 1)),
        "blocks": blocks,
        "xz_range": offsets("xz_range", (-2, 2)),
        "y_range": offsets("y_range", (0, 3)),
        "affected_by_griefing_rule": fields.flag("affected_by_griefing_rule", True),
        "when": condition(fields, f"can_{verb}"),
        "on_done": block_hook(fields, f"on_{verb}"),
    }


@TABLE("take_block")
def _take_block(fields: Fields) -> Goal:
    sighted = fields.flag("requires_line_of_sight", True)
    return TakeBlock(**_read_handling(fields, "take", "blocks"), requires_line_of_sight=sighted)


@TABLE("place_block")
def _place_block(fields: Fields) -> Goal:
    return PlaceBlock(**_read_handling(fields, "place", "placeable_carried_blocks"))
