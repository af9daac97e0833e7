"""setblock, fill and testforblock."""

from enum import Enum, auto
from typing import Literal

from wildrock.protocol.packets import LevelEventType
from wildrock.server.blocks.feedback import show_particles
from wildrock.server.commands.builtin.region import FillMode, Pattern, Region
from wildrock.server.commands.context import Access, Context
from wildrock.server.commands.declaration import Command
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters import Block, BlockPosition, BlockStates
from wildrock.server.commands.parameters.coordinates import format_position
from wildrock.server.commands.parameters.names import short_name
from wildrock.server.commands.turns import Steps
from wildrock.world import BlockState

SETBLOCK = Command("setblock", "Change one block.", Access.CHEATS)
FILL = Command("fill", "Change the blocks in a box.", Access.CHEATS)
TESTFORBLOCK = Command("testforblock", "Check which block is at a place.", Access.OPERATOR)
COMMANDS = (SETBLOCK, FILL, TESTFORBLOCK)

_WORK_FOR_A_BLOCK = 8


class SetBlockMode(Enum):
    REPLACE = auto()
    KEEP = auto()
    DESTROY = auto()


@SETBLOCK.overload
def set_block(
    context: Context,
    position: BlockPosition,
    block: Block,
    mode: SetBlockMode = SetBlockMode.REPLACE,
) -> None:
    set_block_state(context, position, block, {}, mode)


@SETBLOCK.overload
def set_block_state(
    context: Context,
    position: BlockPosition,
    block: Block,
    states: BlockStates,
    mode: SetBlockMode = SetBlockMode.REPLACE,
) -> None:
    game, old = context.game, context.game.world.get_block(position)
    region = Region(game, position, position)
    for _ in region.fill(_state(context, block, states), FillMode[mode.name]):
        pass
    if not region.changed:
        raise CommandError(f"Nothing changed: {format_position(position)} is {_spelled(old)}.")
    if mode is SetBlockMode.DESTROY and not old.is_air:
        show_particles(game, LevelEventType.DESTROY_BLOCK, position, old)
    context.reply(f"Placed {short_name(block)} at {format_position(position)}.")


@FILL.overload
def fill(
    context: Context,
    from_: BlockPosition,
    to: BlockPosition,
    block: Block,
    mode: FillMode = FillMode.REPLACE,
) -> None:
    fill_state(context, from_, to, block, {}, mode)


@FILL.overload
def fill_state(
    context: Context,
    from_: BlockPosition,
    to: BlockPosition,
    block: Block,
    states: BlockStates,
    mode: FillMode = FillMode.REPLACE,
) -> None:
    _fill(context, Region(context.game, from_, to), _state(context, block, states), mode)


@FILL.overload
def replace(
    context: Context,
    from_: BlockPosition,
    to: BlockPosition,
    block: Block,
    _: Literal["replace"],
    old_block: Block,
    old_states: BlockStates | None = None,
) -> None:
    replace_by_state(context, from_, to, block, {}, _, old_block, old_states)


@FILL.overload
def replace_by_state(
    context: Context,
    from_: BlockPosition,
    to: BlockPosition,
    block: Block,
    states: BlockStates,
    _: Literal["replace"],
    old_block: Block,
    old_states: BlockStates | None = None,
) -> None:
    new, old = _state(context, block, states), _pattern(context, old_block, old_states or {})
    _fill(context, Region(context.game, from_, to), new, FillMode.REPLACE, only=old)


@TESTFORBLOCK.overload
def check_block(
    context: Context, position: BlockPosition, block: Block, states: BlockStates | None = None
) -> None:
    wanted = _pattern(context, block, states or {})
    Region(context.game, position, position).require_loaded()
    found, place = context.game.world.get_block(position), format_position(position)
    if not wanted.matches(found):
        raise CommandError(f"No match: {place} is {_spelled(found)}.")
    context.reply(f"Found {_spelled(found)} at {place}.")


def _state(context: Context, block: str, states: BlockStates) -> BlockState:
    try:
        return context.game.tables.blocks.state(block, states)
    except ValueError as error:
        raise CommandError(f"Wrong block states: {error}.") from error


def _pattern(context: Context, block: str, states: BlockStates) -> Pattern:
    return Pattern(_state(context, block, states).name, states)


def _spelled(block: BlockState) -> str:
    """As it would be typed."""
    states = ",".join(
        f'"{key}"="{value}"' if isinstance(value, str) else f'"{key}"={str(value).lower()}'
        for key, value in block.properties.items()
    )
    return short_name(block.name) + (f" [{states}]" if states else "")


def _fill(
    context: Context, region: Region, block: BlockState, mode: FillMode, only: Pattern | None = None
) -> None:
    def steps() -> Steps:
        yield from region.fill(block, mode, only)
        if not region.changed:
            raise CommandError("No blocks changed.")
        context.reply(f"Filled {region.changed} blocks.")

    context._spend(region.size * _WORK_FOR_A_BLOCK)
    context.game.commands.spread(context, steps())
