"""tickingarea and setworldspawn."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Literal

from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import BlockPosition, Range
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.ticking_areas import LARGEST_RADIUS, MOST_AREAS, TickingArea
from wildrock.world import BlockPos, ChunkPos
from wildrock.world.geometry import MAX_Y, MIN_Y

TICKINGAREA = Command("tickingarea", "Keep an area alive with no player in it.", Access.CHEATS)
SETWORLDSPAWN = Command("setworldspawn", "Set where new players appear.", Access.CHEATS)
COMMANDS = (SETWORLDSPAWN, TICKINGAREA)

_LONGEST_NAME = 64


@SETWORLDSPAWN.overload
def set_world_spawn(context: Context, spawn_point: BlockPosition | None = None) -> None:
    spawn = context.position.block if spawn_point is None else spawn_point
    if not MIN_Y <= spawn.y <= MAX_Y + 1:
        raise CommandError(f"The spawn must be from y = {MIN_Y} to {MAX_Y + 1}.")
    context.game.world_spawn = spawn
    context.reply(f"Set the world spawn point to {format_position(spawn)}.")


@TICKINGAREA.overload
def add_box(
    context: Context,
    _: Literal["add"],
    from_: BlockPosition,
    to: BlockPosition,
    name: str | None = None,
    preload: bool = False,
) -> None:
    low, high = (ChunkPos(*map(pick, from_.chunk, to.chunk)) for pick in (min, max))
    _add(context, name, low, high, is_circle=False, preload=preload)


@TICKINGAREA.overload
def add_circle(
    context: Context,
    _: Literal["add"],
    _circle: Literal["circle"],
    center: BlockPosition,
    radius: Annotated[int, Range(0, LARGEST_RADIUS)],
    name: str | None = None,
    preload: bool = False,
) -> None:
    x, z = center.chunk
    low, high = ChunkPos(x - radius, z - radius), ChunkPos(x + radius, z + radius)
    _add(context, name, low, high, is_circle=True, preload=preload)


@TICKINGAREA.overload
def remove_at(context: Context, _: Literal["remove"], position: BlockPosition) -> None:
    _remove(context, _areas_at(context, position))


@TICKINGAREA.overload
def remove_named(context: Context, _: Literal["remove"], name: str) -> None:
    _remove(context, _areas_named(context, name))


@TICKINGAREA.overload
def remove_all(context: Context, _: Literal["remove_all"]) -> None:
    if not context.game.level.ticking_areas:
        raise CommandError("There are no ticking areas.")
    _remove(context, list(context.game.level.ticking_areas))


@TICKINGAREA.overload
def list_all(
    context: Context, _: Literal["list"], _where: Literal["all-dimensions"] | None = None
) -> None:
    areas = context.game.level.ticking_areas
    context.reply(f"{len(areas)}/{MOST_AREAS} ticking areas in use.")
    for area in areas:
        context.reply(f"- {_described(area)}")


@TICKINGAREA.overload
def preload_at(
    context: Context, _: Literal["preload"], position: BlockPosition, preload: bool | None = None
) -> None:
    _preload(context, _areas_at(context, position), preload)


@TICKINGAREA.overload
def preload_named(
    context: Context, _: Literal["preload"], name: str, preload: bool | None = None
) -> None:
    _preload(context, _areas_named(context, name), preload)


def _add(
    context: Context,
    name: str | None,
    low: ChunkPos,
    high: ChunkPos,
    *,
    is_circle: bool,
    preload: bool,
) -> None:
    level = context.game.level
    taken = {area.name.casefold() for area in level.ticking_areas}
    if name is None:
        name = next(f"Area{n}" for n in count() if f"area{n}" not in taken)
    if len(level.ticking_areas) >= MOST_AREAS:
        raise CommandError(f"There are already {MOST_AREAS} ticking areas, which is the limit.")
    if name.casefold() in taken:
        raise CommandError(f'There is already a ticking area called "{name}".')
    if len(name) > _LONGEST_NAME:
        raise CommandError(f"A ticking area's name has at most {_LONGEST_NAME} characters.")
    try:
        area = TickingArea(name, low, high, is_circle, preload)
    except ValueError as error:
        raise CommandError(f"Too large: {error}.") from None
    level.ticking_areas += (area,)
    context.reply(f"Added ticking area {_described(area)}.")


def _remove(context: Context, areas: list[TickingArea]) -> None:
    level = context.game.level
    level.ticking_areas = tuple(area for area in level.ticking_areas if area not in areas)
    for area in areas:
        context.reply(f"Removed ticking area {_described(area)}.")


def _preload(context: Context, areas: list[TickingArea], preload: bool | None) -> None:
    level = context.game.level
    for area in areas:
        new = area if preload is None else replace(area, preload=preload)
        level.ticking_areas = tuple(new if old is area else old for old in level.ticking_areas)
        context.reply(f"{new.name} is {'' if new.preload else 'not '}preloaded.")


def _areas_at(context: Context, position: BlockPos) -> list[TickingArea]:
    areas = [area for area in context.game.level.ticking_areas if position.chunk in area.chunks]
    if not areas:
        raise CommandError(f"No ticking area holds {format_position(position)}.")
    return areas


def _areas_named(context: Context, name: str) -> list[TickingArea]:
    areas = [a for a in context.game.level.ticking_areas if a.name.casefold() == name.casefold()]
    if not areas:
        raise CommandError(f'No ticking area is called "{name}".')
    return areas


def _described(area: TickingArea) -> str:
    if area.is_circle:
        x, z = area.centre
        shape = f"radius {area.radius} around x {16 * x + 8}, z {16 * z + 8}"
    else:
        (west, north), (east, south) = area.low, area.high
        shape = f"x {16 * west} to {16 * east + 15}, z {16 * north} to {16 * south + 15}"
    return f"{area.name}: {shape}{', preloaded' if area.preload else ''}"
